#include "reports/course.h"

#include <stdlib.h>

#include "analysis/readings.h"
#include "findings/describe.h"

/* Between half and all of the buckets end up in use: about one for each pixel of the main plot,
 * and for every three of a small one. */
enum { BUCKETS = 1000, SERIES_BUCKETS = 160, EVENTS_OF_A_KIND = 12 };

void course_init(struct course *course, bool with_series)
{
    *course = (struct course){.tracks = tracks_new(TRACKS_WHOLE, BUCKETS, 1),
                              .support = tracks_new_of(SUPPORT_COUNT, TRACKS_WHOLE, BUCKETS, 1),
                              .series = with_series ? tracks_new(TRACKS_WHOLE, SERIES_BUCKETS, 1) : NULL};
    for (size_t track = 0; track < SUPPORT_COUNT; track++)
        course->support_series[track] = -1;
}

void course_free(struct course *course)
{
    for (size_t i = 0; i < course->event_count; i++)
        free(course->events[i].text);
    free(course->events);
    tracks_free(course->tracks);
    tracks_free(course->support);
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

static void follow_fan(struct course *course, const struct model *model)
{
    int index = (int)model->series_count - 1;
    enum role role = model->series[index].role;
    if (role != ROLE_FAN_SPEED && role != ROLE_FAN_DRIVE)
        return;
    size_t track = role == ROLE_FAN_SPEED ? SUPPORT_FAN_SPEED : SUPPORT_FAN_DRIVE;
    size_t end = role == ROLE_FAN_SPEED ? SUPPORT_FAN_DRIVE : SUPPORT_COUNT;
    while (track < end && course->support_series[track] >= 0 && course->support_series[track] != index)
        track++;
    if (track < end)
        course->support_series[track] = index;
}

static void add_support(struct course *course, const struct model *model, const struct moment *moment)
{
    double numbers[SUPPORT_COUNT] = {[SUPPORT_INPUT] = moment->input_v};
    for (size_t track = SUPPORT_FAN_SPEED; track < SUPPORT_COUNT; track++)
        numbers[track] = number_at(model, course->support_series[track]);
    tracks_add_numbers(course->support, &(struct track_sample){moment->t_ms, numbers, SUPPORT_COUNT});
}

void course_put(struct course *course, const struct analysis *analysis, const struct record *record)
{
    if (record->type == RECORD_SAMPLE) {
        tracks_add(course->tracks, analysis_moment(analysis));
        add_support(course, analysis_model(analysis), analysis_moment(analysis));
        if (course->series)
            tracks_add_series(course->series, analysis_model(analysis), record->sample.extra);
    } else if (record->type == RECORD_SERIES) {
        follow_fan(course, analysis_model(analysis));
    } else if (record->type == RECORD_EVENT) {
        keep_event(course, &record->event);
    }
}
