/* What a report keeps of a run's course, in bounded memory: its curves, and the events worth showing. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/tracks.h"

struct course_event {
    int64_t t_ms;
    enum event_kind kind;
    char *text;
};

/* The tracks of what keeps the board going: its supply, and its first three fans' speeds and two drives. */
enum support_track {
    SUPPORT_INPUT,
    SUPPORT_FAN_SPEED,
    SUPPORT_FAN_DRIVE = SUPPORT_FAN_SPEED + 3,
    SUPPORT_COUNT = SUPPORT_FAN_DRIVE + 2
};
_Static_assert((size_t)SUPPORT_COUNT <= (size_t)TRACK_COUNT, "a bucket has room for them");

/* Only the first of each kind of event are kept, so that a flood of one cannot hide the others. */
struct course {
    struct tracks *tracks, *support;
    int support_series[SUPPORT_COUNT]; /* of each fan's track, or -1 */
    struct tracks *series;             /* a track for each series; NULL unless they are to be plotted */
    struct course_event *events;
    size_t event_count;
    int64_t seen[EVENT_KIND_COUNT];
    int64_t left_out;
};

enum { COURSE_NOTES = 200 };

void course_init(struct course *course, bool with_series);
void course_free(struct course *course);

/* For a record that has just come out of `analysis`. */
void course_put(struct course *course, const struct analysis *analysis, const struct record *record);
