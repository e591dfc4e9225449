#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "cli/help.h"
#include "commands/commands.h"
#include "loads/launcher.h"
#include "ui/dashboard.h"

static int (*const commands[COMMAND_COUNT])(const struct options *) = {
    [COMMAND_DASHBOARD] = command_dashboard,
    [COMMAND_STATUS] = command_status,
    [COMMAND_LOG] = command_log,
    [COMMAND_WATCH] = command_watch,
    [COMMAND_HISTORY] = command_history,
    [COMMAND_TEST] = command_test,
    [COMMAND_BENCH] = command_bench,
    [COMMAND_REVIEW] = command_review,
    [COMMAND_REPLAY] = command_replay,
    [COMMAND_REPORT] = command_report,
    [COMMAND_EXPORT] = command_export,
    [COMMAND_CAPTURE] = command_capture,
};

/* If a standard descriptor were closed, a recording could get its number, and our messages with it. */
static void fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(EXIT_UNUSABLE);
}

static int dispatch(const struct options *options)
{
    if (options->version)
        puts("soaktop " SOAKTOP_VERSION);
    else if (options->help)
        help_print(options->command);
    else
        return commands[options->command](options);
    return output_finish_stdout(EXIT_DONE);
}

int main(int argc, char **argv)
{
    int status;
    if (launcher_run_helper(argc, argv, &status))
        return status;

#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1); /* the threads take turns, and a heap for each would cost 100 KiB */
#endif
    fill_standard_descriptors();
    before_giving_up = dashboard_rescue_terminal;
    /* A closed pipe or a file at its size limit is an error to handle, with loads to stop and a record to
     * end. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct options options;
    struct error error;
    status =
        options_parse(&options, argc, argv, &error) < 0 ? complain("%s", error.text) : dispatch(&options);
    options_free(&options);
    return status;
}
