#include "analysis/witnesses.h"

#include <string.h>

#include "base/text.h"

enum { START_MS = 2500 }; /* a run has taken its first sample by then */

static void keep_first(char kept[2 * ID_SIZE], const struct event *event)
{
    if (!kept[0])
        text_clean(text_copy(kept, (size_t)2 * ID_SIZE,
                             event->text[0] ? event->text : event_infos[event->kind].name));
}

static void follow_event(struct witnesses *witnesses, const struct event *event)
{
    bool inferred = text_is(event->subject, "unknown") || strstr(event->text, "(inferred");
    switch (event->kind) {
    case EVENT_THROTTLE_BEGIN:
    case EVENT_THROTTLE_BRIEF:
    case EVENT_OVER_CURRENT:
        keep_first(inferred ? witnesses->inferred : witnesses->flagged, event);
        break;
    case EVENT_THROTTLE_END: /* it does not say how its beginning was known */
        keep_first(witnesses->inferred, event);
        break;
    case EVENT_RECORDING:
        witnesses->from_start |= text_is(event->subject, "start") && event->t_ms <= START_MS;
        break;
    case EVENT_END:
        text_clean(text_copy(witnesses->verdict, sizeof witnesses->verdict, event->subject));
        break;
    default:
        break;
    }
}

void witnesses_follow(struct witnesses *witnesses, const struct record *record)
{
    if (record->type == RECORD_SAMPLE)
        witnesses->from_start |= record->sample.t_ms <= START_MS;
    else if (record->type == RECORD_EVENT)
        follow_event(witnesses, &record->event);
}
