/* Throttling that came and went between two readings, and shows only in cpufreq's statistics.
 *
 * It is inferred: the fastest cluster was at full speed at both readings, fully loaded throughout and near
 * its limit, and yet spent time at a lower clock. It is counted in throttle.heat_count[cpufreq].
 */
#pragma once

#include "model/stream.h"

/* Zero-initialise it. */
struct clock_dips {
    bool armed; /* at the last reading a dip would have counted */
    value_t slow_time, count;
    bool shown;
};

/* Call it after each full reading. */
void clock_dips_follow(struct clock_dips *dips, struct stream *run);

/* Call it between readings, so that an episode that a flag has shown is not counted again. */
void clock_dips_watch(struct clock_dips *dips, const struct stream *run);
