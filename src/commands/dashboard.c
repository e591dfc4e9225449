#include <unistd.h>

#include "commands/commands.h"
#include "commands/relay.h"
#include "reports/conclusion.h"

static int watch_live(const struct options *options)
{
    struct session session;
    struct error error;
    struct session_plan plan = {
        .screen = true, .beats = options->count, .loads = options->load ? options->load : "yes"};
    if (session_start(&session, options, &plan, &error) < 0)
        return session_close(&session, complain("%s", error.text));
    session_draw(&session);

    struct summary summary;
    analysis_summarise(session.outcome.analysis, &summary);
    if (summary.load_ran && !summary.load_inferred && isatty(STDOUT_FILENO))
        conclusion_print_text(stdout, session.outcome.analysis);
    return session_close(&session, EXIT_DONE);
}

int command_dashboard(const struct options *options)
{
    if (!session_can_draw(options))
        return command_log(options);

    struct relay relay;
    relay_init(&relay, options);
    for (;;) {
        struct options live = *options;
        relay_hand_on(&relay, &live);
        int status = watch_live(&live);
        if (status != EXIT_DONE || !relay.chosen)
            return status;
        status = relay_run_test(&relay, options);
        if (!relay.goes_on)
            return status;
    }
}
