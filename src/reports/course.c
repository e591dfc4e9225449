#include "reports/course.h"

#include <stdlib.h>

#include "findings/describe.h"

/* Between half and all of the buckets end up in use: about one for each pixel of the main plot,
 * and for every three of a small one. */
enum { BUCKETS = 1000, SERIES_BUCKETS = 160, EVENTS_OF_A_KIND = 12 };

void course_init(struct course *course, bool with_series)
{
    *course = (struct course){.tracks = tracks_new(TRACKS_WHOLE, BUCKETS, 1),
                              .series = with_series ? tracks_new(TRACKS_WHOLE, SERIES_BUCKETS, 1) : NULL};
}

void course_free(struct course *course)
{
    for (size_t i = 0; i < course->event_count; i++)
        free(course->events[i].text);
    free(course->events);
    tracks_free(course->tracks);
    tracks_free(course->series);
}

static void keep_event(struct course *course, const struct event *event)
{
    if (!event->text[0] || event->kind == EVENT_LOAD_PENDING || event->kind == EVENT_RECORDING)
        return;
    if (course->seen[event->kind]++ >= (event->kind == EVENT_NOTE ? COURSE_NOTES : EVENTS_OF_A_KIND)) {
        course->left_out++;
        return;
    }
    course->events = must_resize(course->events, course->event_count + 1, sizeof *course->events);

    /* Throttling that is inferred is told some time after it began. */
    size_t at = course->event_count++;
    for (; at > 0 && course->events[at - 1].t_ms > event->t_ms; at--)
        course->events[at] = course->events[at - 1];
    char text[EVENT_TEXT];
    course->events[at] =
        (struct course_event){event->t_ms, event->kind, must_copy(describe_event(text, event))};
}

void course_put(struct course *course, const struct analysis *analysis, const struct record *record)
{
    if (record->type == RECORD_SAMPLE) {
        tracks_add(course->tracks, analysis_moment(analysis));
        if (course->series)
            tracks_add_series(course->series, analysis_model(analysis), record->sample.extra);
    } else if (record->type == RECORD_EVENT) {
        keep_event(course, &record->event);
    }
}
