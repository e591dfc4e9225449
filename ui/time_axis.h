/* The time axis that all graphs share, and what the tracks hold for each point on it. */
#pragma once

#include "ui/watch.h"

struct time_axis {
    struct bucket *points;
    int count;
    int now; /* the point of the latest sample; those after it are the forecast's, or a replay's future */
    int64_t from_ms;
    double point_ms;
    int64_t interval_ms;
    bool whole; /* it begins with the run, rather than ending now */
};

/* `whole_run` may be NULL. The watch must have had a sample. */
void time_axis_init(struct time_axis *times, const struct watch *watch, const struct tracks *whole_run,
                    enum zoom zoom, int count);

/* The same axis, with the points of other tracks. */
struct time_axis time_axis_like(const struct time_axis *times, const struct tracks *tracks);
void time_axis_free(struct time_axis *times);

/* -1 if the time is off the axis. */
int time_axis_point_at(const struct time_axis *times, int64_t t_ms);

/* Of all points; `mean` is not set. */
struct spread time_axis_extent(const struct time_axis *times, enum track track);
