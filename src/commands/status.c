#include "outputs/status.h"

#include "commands/commands.h"
#include "commands/session.h"

int command_status(const struct options *options)
{
    struct session session;
    struct error error;
    if (session_start(&session, options, &(struct session_plan){.beats = 1}, &error) < 0)
        return session_close(&session, complain("%s", error.text));
    session_consume(&session, (struct sink){0}, NULL, NULL);
    if (options->json)
        status_print_json(stdout, session.outcome.analysis);
    else
        status_print_text(stdout, session.outcome.analysis, options->markdown);
    return session_close(&session, EXIT_DONE);
}
