#include "importers/excerpt.h"

void excerpt_init(struct excerpt *excerpt, const struct span *span, struct sink sink)
{
    *excerpt = (struct excerpt){span, sink};
    model_init(&excerpt->model);
}

void excerpt_free(struct excerpt *excerpt)
{
    model_free(&excerpt->model);
}

static void say(const struct excerpt *excerpt, int64_t t_ms, enum event_kind kind, const char *subject,
                const char *text)
{
    sink_put(excerpt->sink, &(struct record){RECORD_EVENT, .event = {t_ms, kind, subject, 0, text}});
}

static void follow_time(struct excerpt *excerpt, int64_t t_ms, bool of_sample)
{
    /* The stretch begins and ends where it was asked to, so that a hole at either edge still counts. */
    int64_t origin_ms = excerpt->model.begin.wall_ms, wall_ms = origin_ms + t_ms;
    if (wall_ms > excerpt->span->to_ms && of_sample) {
        /* The run went on, so the stretch has not been cut short. */
        if (excerpt->samples)
            say(excerpt, excerpt->span->to_ms - origin_ms, EVENT_END, "", "");
        excerpt->over = true;
    } else if (wall_ms < excerpt->span->from_ms) {
        excerpt->skipped |= of_sample;
    } else if (!excerpt->begun) {
        model_retell(&excerpt->model, excerpt->sink);
        if (excerpt->skipped)
            say(excerpt, excerpt->span->from_ms - origin_ms, EVENT_RECORDING, "excerpt", "");
        excerpt->begun = true;
    }
}

/* Returns whether it is passed on. */
static bool adapt_event(const struct excerpt *excerpt, struct event *event)
{
    if (event->kind == EVENT_CLOCK_STEP) /* the origin includes it */
        event->value = 0;
    if (event->kind != EVENT_END)
        return excerpt->model.begin.wall_ms + event->t_ms <= excerpt->span->to_ms;
    if (excerpt->skipped) /* the verdict of the whole run */
        event->subject = "";
    return true;
}

static void put(void *context, const struct record *given)
{
    struct excerpt *excerpt = context;
    struct record record = *given;
    bool sample = record.type == RECORD_SAMPLE, event = record.type == RECORD_EVENT;
    if (record.type == RECORD_BEGIN && excerpt->span->extent.origin_ms != TIME_UNKNOWN)
        record.begin.wall_ms = excerpt->span->extent.origin_ms;
    if (excerpt->over || (event && !adapt_event(excerpt, &record.event)))
        return;
    if (sample || event)
        follow_time(excerpt, sample ? record.sample.t_ms : record.event.t_ms, sample);
    model_apply(&excerpt->model, &record);
    if (!excerpt->begun || excerpt->over)
        return;
    excerpt->samples += sample;
    sink_put(excerpt->sink, &record);
}

struct sink excerpt_sink(struct excerpt *excerpt)
{
    return (struct sink){put, excerpt};
}
