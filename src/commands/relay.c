#include "commands/relay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/signals.h"
#include "commands/commands.h"
#include "verdict/verdict.h"

static void offer(struct relay *relay, const char *name, const char *summary)
{
    if (relay->test_count < MAX_TESTS_OFFERED)
        relay->tests[relay->test_count++] = (struct test_choice){name, summary};
}

void relay_init(struct relay *relay, const struct options *options)
{
    *relay = (struct relay){0};
    if (options->count) /* a run of a set length is some script's */
        return;
    offer(relay, "soak", "as soaktop test: idle, load, cool down");
    for (const struct plan *plan = builtin_plans; plan < builtin_plans + builtin_plan_count; plan++)
        if (plan_find(plan->name, options->user_plans, options->user_plan_count, NULL) == plan)
            offer(relay, plan->name, plan->summary);
    for (size_t i = 0; i < options->user_plan_count; i++)
        offer(relay, options->user_plans[i].name, "a plan from your settings");
}

void relay_hand_on(struct relay *relay, struct options *options)
{
    options->relay = relay;
    if (!relay->drawn)
        return;
    options->record = NULL;
    options->theme = relay->look.theme;
    options->graph_span = relay->look.span;
    options->graphs = relay->look.graphs;
    options->mouse = relay->look.mouse;
}

static bool show_verdict(const struct session *session)
{
    struct summary summary;
    struct judgement judgement;
    analysis_summarise(session->outcome.analysis, &summary);
    verdict_judge(&judgement, analysis_model(session->outcome.analysis), &summary);
    int signals = signals_open();
    bool goes_on = dashboard_show_verdict(session->dashboard, &judgement, signals);
    close(signals);
    return goes_on;
}

void relay_take(struct relay *relay, const struct session *session)
{
    const struct engine_outcome *outcome = &session->outcome;
    bool tested = session->options->command == COMMAND_TEST;
    relay->goes_on = tested && !outcome->told_to_end && show_verdict(session);
    relay->chosen = outcome->signalled ? NULL : dashboard_chosen_test(session->dashboard);
    relay->recording = model_fact(analysis_model(outcome->analysis), FACT_RUN_RECORDING, NULL);
    relay->look = dashboard_look(session->dashboard);
    relay->drawn = true;
    relay->obstacle.text[0] = '\0';
}

/* The same command line with "test" before it, so that the [test] section of the settings counts. */
static char **test_words(const struct relay *relay, const struct options *live, int *count)
{
    size_t given = 0;
    while (live->words[given])
        given++;
    char **words = must_alloc(given + 5, sizeof *words), **next = words;
    *next++ = "soaktop";
    *next++ = "test";
    if (relay->chosen != relay->tests) {
        *next++ = "--plan";
        *next++ = (char *)relay->chosen->name;
    }
    memcpy(next, live->words, given * sizeof *words);
    *count = (int)(next - words) + (int)given;
    return words;
}

int relay_run_test(struct relay *relay, const struct options *live)
{
    int count, status = EXIT_UNUSABLE;
    char **words = test_words(relay, live, &count);
    struct options test;
    relay->goes_on = true;
    fail(&relay->obstacle, 0, "the reason is printed behind this screen");
    if (options_parse(&test, count, words, &relay->obstacle) == 0) {
        relay_hand_on(relay, &test);
        /* What guarded the board a moment ago goes on guarding it, even if [dashboard] alone said it. */
        test.max_temp_c = fmin(test.max_temp_c, live->max_temp_c);
        test.soc_sensor = test.soc_sensor ? test.soc_sensor : live->soc_sensor;
        test.plain = false;
        status = command_test(&test);
    }
    options_free(&test);
    free(words);
    return status;
}
