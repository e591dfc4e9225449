/* The timeline in words. */
#include "ui/panels/panels.h"

enum { BRIEF_LINES = 3 };

static void write_event(struct pen *pen, const struct model *model, const struct kept_event *event, bool wrap)
{
    char time[TIME_OF_DAY_TEXT];
    model_time_of_day(model, event->t_ms, time);
    pen_left(pen, STYLE_LABEL, pen_measure(pen, time) + 1, time);
    if (event->kind == EVENT_NOTE)
        pen_text(pen, STYLE_KEY, "note: ");
    if (wrap) {
        pen_paragraph(pen, style_of_tone(event->tone), event->text);
    } else {
        pen_text(pen, style_of_tone(event->tone), event->text);
        pen_next_line(pen);
    }
}

/* The overview asks for a fixed number of lines, so that the graph does not shrink as events come. */
static void write_latest(struct pen *pen, const struct panel_context *context)
{
    const struct kept_event *event;
    for (int age = 0; pen->y < pen->area.height && (event = watch_event(context->watch, age)); age++)
        write_event(pen, context->model, event, !context->bare);
    pen->y = int_max(context->screen_rows / 8, BRIEF_LINES);
}

void panel_events(struct pen *pen, const struct panel_context *context)
{
    const struct watch *watch = context->watch;
    if (!watch->event_count)
        pen_text(pen, STYLE_LABEL, "No events yet.");
    if (context->brief) {
        write_latest(pen, context);
        return;
    }
    end_line(pen);
    const struct kept_event *event;
    for (int age = 0; (event = watch_event(watch, age)); age++)
        write_event(pen, context->model, event, true);
    if (watch->event_count > KEPT_EVENTS) {
        pen_format(pen, STYLE_LABEL, "%lld earlier events are not kept here.",
                   (long long)(watch->event_count - KEPT_EVENTS));
        pen_next_line(pen);
    }
}
