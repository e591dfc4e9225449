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

/* A lost output spoils a pass, but does not hide a worse verdict. */
static int write_junit(const struct options *options, const struct run *run, int status)
{
    struct error error;
    if (junit_write(options->junit, &(struct output_rules){options->force}, run, 1, &error) == 0)
        return status;
    complain("%s", error.text);
    return status == EXIT_DONE ? EXIT_UNUSABLE : status;
}

static int conclude(const struct options *options, const struct engine_outcome *outcome)
{
    struct run run;
    run_init(&run, outcome->analysis, NULL, NULL);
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
    if (options->junit)
        status = write_junit(options, &run, status);
    run_free(&run);
    if (options->argv && !soak_prints_data(options))
        putchar('\n'); /* the command's last line may be unfinished */
    if (options->json)
        conclusion_print_json(stdout, outcome->analysis, options->command == COMMAND_BENCH);
    else if (!soak_prints_data(options))
        conclusion_print_text(stdout, outcome->analysis);
    return status;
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

int soak_run(const struct options *options, struct test_plan test, bool screen)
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
    if (session_start(&session, options, &(struct session_plan){.screen = screen, .test = &test}, &error) < 0)
        return session_close(&session, refuse(options, &error));
    if (screen) {
        session_draw(&session);
    } else {
        struct progress progress;
        session_consume(&session, progress_open(&progress), NULL, NULL);
        progress_close(&progress);
    }
    return session_close(&session, conclude(options, &session.outcome));
}
