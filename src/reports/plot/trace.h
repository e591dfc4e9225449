/* A run's tracks as points to draw. A track is a place in their buckets, numbered as whoever filled them did.
 */
#pragma once

#include <math.h>

#include "analysis/tracks.h"

struct point {
    double at_s;
    double until_s; /* the next point's time; its own at the end, or before a silence */
    struct bucket bucket;
};

struct trace {
    struct point *points;
    size_t count;
    unsigned marks;   /* of all its points */
    double silence_s; /* a pause of this length breaks the line */
};

struct range {
    double low, high; /* low > high while it is empty */
};

#define RANGE_EMPTY ((struct range){INFINITY, -INFINITY})

/* Times count from `zero_ms`. Points before `from_s` are left out, and those within `finest_s` merged. */
struct trace trace_new(const struct tracks *tracks, int64_t zero_ms, double from_s, double finest_s);

/* Of tracks that tracks_add_series() filled: one series, which becomes TRACK_OF_SERIES. */
enum { TRACK_OF_SERIES };
struct trace trace_of_series(const struct tracks *tracks, size_t series, int64_t zero_ms, double from_s);

void trace_free(struct trace *trace);

/* Whether the track has a reading at a point. */
bool trace_has(const struct trace *trace, size_t point, size_t track);

/* One past the last point of the unbroken stretch of readings that starts at `point`. */
size_t trace_stretch_end(const struct trace *trace, size_t point, size_t track);

struct range trace_range(const struct trace *trace, size_t track);

/* The median distance between a point's lowest and highest reading. */
double trace_usual_spread(const struct trace *trace, size_t track);

/* NAN changes nothing. */
void range_include(struct range *range, double number);

static inline bool range_is_empty(struct range range)
{
    return range.low > range.high;
}
