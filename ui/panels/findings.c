/* What is wrong, and what to do about it. */
#include "base/text.h"
#include "ui/panels/panels.h"

enum { LABEL_COLUMNS = 5 };

/* A view leaves out what is plainly another's. A small overview has room only for what line 2 does not say.
 */
static bool belongs(const struct finding *finding, const struct panel_context *context)
{
    const char *code = finding->code;
    bool heat = text_starts(code, "heat-") || text_starts(code, "fan-");
    bool pcie = text_starts(code, "pcie-"), usb = text_starts(code, "usb-");
    switch (context->view) {
    case VIEW_CPU:
        return !pcie && !usb;
    case VIEW_POWER:
        return !heat && !pcie;
    case VIEW_STORAGE:
        return !heat;
    default:
        return !context->bare || (finding->severity > SEVERITY_INFO && !text_ends(code, "-now"));
    }
}

/* Returns the line after its message, where the advice begins. */
static int write_finding(struct pen *pen, const struct finding *finding, const struct panel_context *context)
{
    static const char *const labels[] = {"Note", "Warn", "ALERT"};
    static const enum style styles[] = {STYLE_KEY, STYLE_WARNING, STYLE_BAD};
    pen_left(pen, styles[finding->severity], LABEL_COLUMNS, labels[finding->severity]);
    bool box_points_on = !context->bare && !context->goes_on;
    const char *more = box_points_on ? NULL : ". More in view 6.";
    write_abridged(pen, STYLE_TEXT, finding->message, more);
    int message_end = pen->y;
    if (!context->bare && finding->advice[0] && !(context->brief && finding->severity == SEVERITY_INFO)) {
        pen->x = LABEL_COLUMNS + 1;
        write_abridged(pen, STYLE_LABEL, finding->advice, more);
    }
    return message_end;
}

/* How many have room for their message in the overview's panel. The first stays there even if it has not. */
static size_t count_fitting(const struct pen *pen, const struct panel_context *context)
{
    const struct findings *findings = &context->watch->findings;
    struct rect area = context->scene->findings_area;
    struct pen unseen = pen_on(pen->canvas, (struct rect){.width = area.width});
    for (size_t i = 0; i < findings->count; i++) {
        int message_end = write_finding(&unseen, &findings->items[i], context);
        if (message_end > area.height && (i || !area.height))
            return i;
    }
    return findings->count;
}

/* In a small overview the findings share the lines, so that a long one does not hide the next. */
static void write_in_few_lines(struct pen *pen, const struct panel_context *context)
{
    const struct findings *findings = &context->watch->findings;
    struct pen unseen = pen_on(pen->canvas, (struct rect){.width = pen->area.width});
    int left = 0;
    for (size_t i = 0; i < findings->count; i++) {
        if (belongs(&findings->items[i], context)) {
            write_finding(&unseen, &findings->items[i], context);
            left++;
        }
    }
    for (size_t i = 0; i < findings->count && left > 0 && pen->y < pen->area.height; i++) {
        if (!belongs(&findings->items[i], context))
            continue;
        int room = pen->area.height - pen->y;
        int share = unseen.y <= pen->area.height ? room : (room + left - 1) / left;
        struct pen part = pen_within(pen, (struct rect){0, pen->y, pen->area.width, share});
        pen->y += int_min(write_finding(&part, &findings->items[i], context), share);
        left--;
    }
    pen->y = unseen.y;
}

void panel_findings(struct pen *pen, const struct panel_context *context)
{
    if (context->bare) {
        write_in_few_lines(pen, context);
        return;
    }
    const struct findings *findings = &context->watch->findings;
    size_t shown = context->goes_on ? count_fitting(pen, context) : findings->count;
    for (size_t i = 0; i < findings->count; i++) {
        if (i == shown) /* the rest are only measured */
            pen->clip.height = 0;
        if (belongs(&findings->items[i], context))
            write_finding(pen, &findings->items[i], context);
    }
    if (!findings->count && context->model->t_ms != TIME_UNKNOWN)
        pen_paragraph(pen, STYLE_LABEL, "None.");
}

void panel_more_findings(struct pen *pen, const struct panel_context *context)
{
    const struct findings *findings = &context->watch->findings;
    for (size_t i = count_fitting(pen, context); i < findings->count; i++)
        write_finding(pen, &findings->items[i], context);
}
