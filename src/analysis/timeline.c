#include "analysis/timeline.h"

#include <stdlib.h>

#include "base/text.h"

enum { BURST = 4, REPAY_MS = 60000 };

struct told {
    struct event event;
    char subject[ID_SIZE], text[2 * ID_SIZE];
};

void timeline_free(struct timeline *timeline)
{
    free(timeline->events);
}

void timeline_add(struct timeline *timeline, int64_t t_ms, enum event_kind kind, const char *subject,
                  int64_t value, const char *format, ...)
{
    if (timeline->count == timeline->capacity) {
        timeline->capacity = 2 * timeline->capacity + 2;
        timeline->events = must_resize(timeline->events, timeline->capacity, sizeof *timeline->events);
    }
    struct told *told = &timeline->events[timeline->count++];
    told->event = (struct event){.t_ms = t_ms, .kind = kind, .value = value};
    text_clean(text_copy(told->subject, sizeof told->subject, subject));

    FORMAT_ARGUMENTS(told->text, sizeof told->text, format);
    text_clean(told->text);
}

void timeline_flush(struct timeline *timeline, struct sink sink)
{
    for (size_t i = 0; i < timeline->count; i++) {
        const struct told *told = &timeline->events[i];
        struct record record = {RECORD_EVENT, .event = told->event};
        record.event.subject = told->subject;
        record.event.text = told->text;
        sink_put(sink, &record);
    }
    timeline->count = 0;
}

bool allowance_take(struct allowance *allowance, int64_t t_ms)
{
    if (!allowance->used || allowance->repaid_ms < t_ms)
        *allowance = (struct allowance){t_ms, true};
    if (allowance->repaid_ms - t_ms > (BURST - 1) * REPAY_MS)
        return false;
    allowance->repaid_ms += REPAY_MS;
    return true;
}
