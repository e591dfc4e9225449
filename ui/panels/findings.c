/* What is wrong, and what to do about it. */
#include "ui/panels/panels.h"

static void write_finding(struct pen *pen, const struct finding *finding, bool advise)
{
    static const char *const labels[] = {"Note", "Warn", "ALERT"};
    static const enum style styles[] = {STYLE_KEY, STYLE_WARNING, STYLE_BAD};
    pen_left(pen, styles[finding->severity], 5, labels[finding->severity]);
    int indent = pen->x;
    pen_paragraph(pen, STYLE_TEXT, finding->message);
    if (advise && finding->advice[0]) {
        pen->x = indent;
        pen_paragraph(pen, STYLE_LABEL, finding->advice);
    }
}

void panel_findings(struct pen *pen, const struct panel_context *context)
{
    const struct findings *findings = &context->watch->findings;
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        bool grave = finding->severity > SEVERITY_INFO;
        if (grave || !context->bare)
            write_finding(pen, finding, !context->brief || (grave && !context->bare));
    }
    if (!pen->y && !context->bare && context->model->t_ms != TIME_UNKNOWN)
        pen_paragraph(pen, STYLE_LABEL, "None.");
}
