#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/load_names.h"
#include "cli/user_plans.h"
#include "commands/commands.h"
#include "commands/soak.h"
#include "loads/kinds.h"

enum { IDLE_MS = 30000, LOAD_MS = 210000, COOL_MS = 60000 };

/* The program's own name, unless one of the loads beside it has that name too. */
static const char *name_command(const struct options *options, char name[LOAD_NAME_SIZE])
{
    text_clean(text_copy(name, LOAD_NAME_SIZE, file_name(options->argv[0])));
    return name[0] && !load_listed(options->load, name) ? name : "command";
}

static bool has_workers(const struct options *options, const char *loads)
{
    struct load_spec specs[MAX_LOAD_NAMES];
    for (size_t i = 0, count = load_names_catalogue(options, specs); i < count; i++)
        if (load_listed(loads, specs[i].name) && load_type_of(specs[i].kind)->counted)
            return true;
    return false;
}

static int run_plan(const struct options *options)
{
    struct error error;
    const struct plan *plan = user_plans_find(options, options->plan, &error);
    if (!plan)
        return complain("--plan: %s", error.text);
    if (options->duration_ms == DURATION_SETTLE)
        return complain("--duration settle does not go with --plan, whose steps have their own lengths");
    struct plan_step steps[MAX_PLAN_STEPS];
    plan_fit(plan, options->duration_ms, options->max_duration_ms, steps);
    for (size_t i = 0; i < plan->step_count; i++)
        if (!steps[i].cpus)
            steps[i].cpus = options->cpus;

    /* Our plans mean our checked loads, even if the user has one of the same name. */
    struct options for_plan = *options;
    if (plan_is_builtin(plan))
        for_plan.user_load_count = 0;
    struct test_plan test = {steps, plan->step_count, .idle_ms = IDLE_MS, .cool_ms = COOL_MS,
                             .name = plan->name};
    return soak_run(&for_plan, test, session_can_draw(options));
}

int command_test(const struct options *options)
{
    if (options->plan)
        return run_plan(options);
    struct plan_step step = soak_step(options, options->argv ? TIME_UNKNOWN : LOAD_MS);
    step.loads = options->load || options->argv ? options->load : "yes";
    struct load_spec command = {LOAD_COMMAND, .argv = options->argv};
    char name[LOAD_NAME_SIZE];

    if (options->argv && options->demo)
        return complain("--demo cannot watch a command: it would run on this machine, not the simulated one");
    if (options->argv) {
        command.name = name_command(options, name);
        command.output_fd = soak_prints_data(options) ? STDERR_FILENO : STDOUT_FILENO;
        step.own_load = &command;
    } else if (step.step_cores && !has_workers(options, step.loads)) {
        return complain("--step-cores cannot step %s: it needs yes, stress, burn, matrix or memory",
                        step.loads);
    }
    /* A command's output needs the terminal, so there is then no dashboard. */
    return soak_run(options, (struct test_plan){&step, 1, .idle_ms = IDLE_MS, .cool_ms = COOL_MS},
                    !options->argv && session_can_draw(options));
}
