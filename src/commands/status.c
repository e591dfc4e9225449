#include "outputs/status.h"

#include "commands/commands.h"
#include "commands/session.h"
#include "findings/describe.h"

int command_status(const struct options *options)
{
    struct session session;
    struct error error;
    if (session_start(&session, options, &(struct session_plan){.beats = 1}, &error) < 0)
        return session_close(&session, complain("%s", error.text));
    session_consume(&session, (struct sink){0}, NULL, NULL);

    const struct model *model = analysis_model(session.outcome.analysis);
    struct summary summary;
    struct findings findings = {0};
    analysis_summarise(session.outcome.analysis, &summary);
    findings_collect(&findings, model, &summary, FINDINGS_NOW);
    struct words state = describe_state(model, &summary);
    if (options->json)
        status_print_json(stdout, model, state.text, &findings, session.processes);
    else
        status_print_text(stdout, model, state.text, &findings, options->markdown);
    findings_free(&findings);
    return session_close(&session, EXIT_DONE);
}
