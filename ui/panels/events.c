/* The timeline in words. */
#include "base/text.h"
#include "ui/panels/panels.h"

enum { BRIEF_LINES = 3, LATEST_EVENTS = 3 };

static void write_event(struct pen *pen, const struct model *model, const struct kept_event *event, bool wrap)
{
    char time[TIME_OF_DAY_TEXT];
    model_time_of_day(model, event->t_ms, time);
    if (model->t_ms != TIME_UNKNOWN && model->t_ms - event->t_ms > 3600000 &&
        !text_is(describe_day(model, event->t_ms).text, describe_day(model, model->t_ms).text))
        text_copy(time, sizeof time, describe_day_and_time(model, event->t_ms).text);
    pen_left(pen, STYLE_LABEL, pen_measure(pen, time) + 1, time);
    if (event->kind == EVENT_NOTE)
        pen_text(pen, STYLE_KEY, "note: ");
    if (wrap) {
        write_abridged(pen, style_of_tone(event->tone), event->text, NULL);
    } else {
        struct pen line = pen_within(pen, (struct rect){pen->x, pen->y, pen_room(pen), 1});
        write_abridged(&line, style_of_tone(event->tone), event->text, NULL);
        pen_next_line(pen);
    }
}

/* Those after the time cursor have not happened yet. */
static int age_of_latest(const struct panel_context *context)
{
    const struct kept_event *event;
    int age = 0;
    while (context->past && (event = watch_event(context->watch, age)) && event->t_ms > context->model->t_ms)
        age++;
    return age;
}

/* The overview asks for only a few lines, and uses all that it is given. */
static void write_briefly(struct pen *pen, const struct panel_context *context, int age)
{
    int most = int_max(context->screen_rows / (context->bare ? 8 : 5), BRIEF_LINES);
    const struct kept_event *event;
    for (; pen->y < int_max(most, pen->area.height) && (event = watch_event(context->watch, age)); age++)
        write_event(pen, context->model, event, !context->bare);
    pen->y = int_min(pen->y, most);
}

static void write_events(struct pen *pen, const struct panel_context *context, int age, int end_age)
{
    const struct watch *watch = context->watch;
    const struct kept_event *event;
    for (; age < end_age && (event = watch_event(watch, age)); age++)
        write_event(pen, context->model, event, true);
    if (end_age == KEPT_EVENTS && watch->event_count > KEPT_EVENTS) {
        pen_format(pen, STYLE_LABEL, "%lld earlier events are not kept here.",
                   (long long)(watch->event_count - KEPT_EVENTS));
        pen_next_line(pen);
    }
}

void panel_events(struct pen *pen, const struct panel_context *context)
{
    int age = age_of_latest(context);
    if (context->brief)
        write_briefly(pen, context, age);
    else
        write_events(pen, context, age, KEPT_EVENTS);
    if (!pen->y && !context->bare)
        pen_paragraph(pen, STYLE_LABEL, "No events yet.");
}

/* In one column the list is split, so that a long one does not bury what follows it. */
void panel_latest_events(struct pen *pen, const struct panel_context *context)
{
    int age = age_of_latest(context);
    write_events(pen, context, age, age + LATEST_EVENTS);
    if (!pen->y)
        pen_paragraph(pen, STYLE_LABEL, "No events yet.");
    else if (watch_event(context->watch, age + LATEST_EVENTS))
        pen_paragraph(pen, STYLE_LABEL, "Earlier ones are at the end of this view.");
}

void panel_earlier_events(struct pen *pen, const struct panel_context *context)
{
    write_events(pen, context, age_of_latest(context) + LATEST_EVENTS, KEPT_EVENTS);
}
