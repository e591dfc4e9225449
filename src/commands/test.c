#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/load_names.h"
#include "commands/commands.h"
#include "commands/soak.h"
#include "loads/kinds.h"

enum { IDLE_MS = 30000, LOAD_MS = 210000, COOL_MS = 60000 };

/* The program's own name, unless one of the loads beside it has that name too. */
static const char *name_command(const struct options *options, char name[LOAD_NAME_SIZE])
{
    const char *slash = strrchr(options->argv[0], '/');
    text_clean(text_copy(name, LOAD_NAME_SIZE, slash ? slash + 1 : options->argv[0]));
    return name[0] && !load_names_include(options->load, name) ? name : "command";
}

static bool has_workers(const struct options *options, const char *loads)
{
    struct load_spec specs[MAX_LOADS];
    for (size_t i = 0, count = load_names_catalogue(options, specs); i < count; i++)
        if (load_names_include(loads, specs[i].name) && load_type_of(specs[i].kind)->counted)
            return true;
    return false;
}

int command_test(const struct options *options)
{
    struct test_plan test = soak_plan(options, IDLE_MS, options->argv ? TIME_UNKNOWN : LOAD_MS, COOL_MS);
    struct session_plan plan = {.test = &test, .loads = options->load};
    struct load_spec command = {LOAD_COMMAND, .argv = options->argv};
    char name[LOAD_NAME_SIZE];

    if (options->argv && options->demo)
        return complain("--demo cannot watch a command: it would run on this machine, not the simulated one");
    if (options->argv) {
        /* The command's output needs the terminal, so there is no dashboard. */
        command.name = name_command(options, name);
        command.output_fd = options->json ? STDERR_FILENO : STDOUT_FILENO;
        plan.own_load = &command;
    } else {
        plan.loads = options->load ? options->load : "yes";
        plan.screen = session_can_draw(options);
        if (test.step_cores && !has_workers(options, plan.loads))
            return complain("--step-cores cannot step %s: it needs yes, stress, burn or memory", plan.loads);
    }
    return soak_run(options, &plan);
}
