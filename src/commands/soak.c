#include "commands/soak.h"

#include "commands/progress.h"
#include "reports/conclusion.h"
#include "verdict/verdict.h"

static int64_t given_or(int64_t given_ms, int64_t default_ms)
{
    return given_ms == TIME_UNKNOWN ? default_ms : given_ms;
}

struct plan_step soak_step(const struct options *options, int64_t load_ms)
{
    bool settle = options->duration_ms == DURATION_SETTLE;
    return (struct plan_step){.load_ms =
                                  settle ? options->max_duration_ms : given_or(options->duration_ms, load_ms),
                              .settle = settle,
                              .step_cores = options->step_cores};
}

static int conclude(const struct options *options, const struct engine_outcome *outcome)
{
    struct summary summary;
    analysis_summarise(outcome->analysis, &summary);
    struct judgement judgement;
    verdict_judge(&judgement, analysis_model(outcome->analysis), &summary);
    if (outcome->refusal[0] && !summary.incidents[INCIDENT_CUTOFF].count)
        return complain("%s", outcome->refusal);
    if (options->argv && !options->json)
        putchar('\n'); /* the command's last line may be unfinished */
    if (options->json)
        conclusion_print_json(stdout, outcome->analysis, options->command == COMMAND_BENCH);
    else
        conclusion_print_text(stdout, outcome->analysis);
    if (judgement.verdict == VERDICT_UNKNOWN)
        return EXIT_CANNOT_TELL;
    return judgement.verdict == VERDICT_PASS ? EXIT_DONE : EXIT_TEST_FAILED;
}

int soak_run(const struct options *options, struct test_plan test, bool screen)
{
    test.wait_stable = options->wait_stable;
    test.longest_wait_ms = options->max_duration_ms;
    test.idle_ms = given_or(options->idle_ms, test.idle_ms);
    test.cool_ms = given_or(options->cool_ms, test.cool_ms);
    struct session session;
    struct error error;
    if (session_start(&session, options, &(struct session_plan){.screen = screen, .test = &test}, &error) < 0)
        return session_close(&session, complain("%s", error.text));
    if (screen) {
        session_draw(&session);
    } else {
        struct progress progress;
        session_consume(&session, progress_open(&progress), NULL, NULL);
        progress_close(&progress);
    }
    return session_close(&session, conclude(options, &session.outcome));
}
