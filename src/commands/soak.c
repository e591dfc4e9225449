#include "commands/soak.h"

#include <errno.h>

#include "base/text.h"
#include "commands/idle_options.h"
#include "commands/progress.h"
#include "commands/relay.h"
#include "reports/conclusion.h"
#include "reports/junit.h"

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
                              .step_cores = options->step_cores,
                              .pulse_ms = options->pulse_ms,
                              .cpus = options->cpus};
}

bool soak_prints_data(const struct options *options)
{
    return options->json || text_is(options->junit, "-");
}

static int print_conclusion(const struct options *options, struct run *run, struct analysis *analysis,
                            struct error *error)
{
    int result = options->junit
                     ? junit_write(options->junit, &(struct output_rules){options->force}, run, 1, error)
                     : 0;
    if (options->argv && !soak_prints_data(options))
        putchar('\n'); /* the command's last line may be unfinished */
    if (options->json)
        conclusion_print_json(stdout, analysis, options->command == COMMAND_BENCH);
    else if (!soak_prints_data(options))
        conclusion_print_text(stdout, analysis);
    return result;
}

static int conclude(const struct options *options, const struct engine_outcome *outcome,
                    const struct soak_page *page)
{
    struct run run;
    struct error error;
    run_init(&run, outcome->analysis, NULL, page->course);
    bool refused = outcome->refusal[0] && !run.summary.incidents[INCIDENT_CUTOFF].count;
    /* The steps that a plan did run are still worth their report. */
    if (refused && run.summary.plan_steps < 2) {
        run_free(&run);
        return complain("%s", outcome->refusal);
    }
    int status = verdict_exit_status(run.judgement.verdict);
    if (refused) {
        complain("%s", outcome->refusal);
        status = status == EXIT_TEST_FAILED ? status : EXIT_UNUSABLE;
    }
    int result = page->deliver ? page->deliver(options, &run, &error)
                               : print_conclusion(options, &run, outcome->analysis, &error);
    run_free(&run);
    if (result < 0)
        complain("%s", error.text);
    /* A lost output spoils a pass, but does not hide a worse verdict. */
    return result < 0 && status == EXIT_DONE ? EXIT_UNUSABLE : status;
}

static int check_options(const struct options *options, struct error *error)
{
    int result = limits_check_names(options->limits, NULL, 0, error);
    if (result < 0 || !options->junit)
        return result;
    if (options->json && text_is(options->junit, "-"))
        return fail(error, EINVAL, "only one of --json and --junit can go to standard output");
    if (output_same_place(options->junit, options->record))
        return fail(error, EINVAL, "--record and --junit both name %s", options->junit);
    return output_check(options->junit, &(struct output_rules){options->force}, error);
}

static int refuse(const struct options *options, const struct error *error)
{
    if (options->relay)
        options->relay->obstacle = *error;
    return complain("%s", error->text);
}

static int run_test(const struct options *options, struct test_plan test, bool screen,
                    const struct soak_page *page)
{
    test.fail_fast = options->fail_fast;
    test.wait_stable = options->wait_stable;
    test.longest_wait_ms = options->max_duration_ms;
    test.idle_ms = given_or(options->idle_ms, test.idle_ms);
    test.cool_ms = given_or(options->cool_ms, test.cool_ms);
    struct session session;
    struct error error;
    if (check_options(options, &error) < 0)
        return refuse(options, &error);
    idle_options_tell(options, &test);
    struct session_plan plan = {
        .screen = screen, .test = &test, .state = page->state, .context = page->context};
    if (session_start(&session, options, &plan, &error) < 0)
        return session_close(&session, refuse(options, &error));
    if (screen) {
        session_draw(&session);
    } else {
        struct progress progress;
        session_consume(&session, progress_open(&progress, page->course), NULL, NULL);
        progress_close(&progress);
    }
    return session_close(&session, conclude(options, &session.outcome, page));
}

int soak_run(const struct options *options, struct test_plan test, bool screen)
{
    return run_test(options, test, screen, &(struct soak_page){0});
}

int soak_run_for_page(const struct options *options, struct test_plan test, const struct soak_page *page)
{
    return run_test(options, test, false, page);
}
