/* Throttling that no flag shows, read from the clock. It takes some samples to be sure, so it is dated back.
 */
#pragma once

#include "analysis/loading.h"

/* A low clock, from the sample that first showed it. */
struct suspicion {
    bool open, proven;
    int64_t t_ms, low_ms;
    int64_t low_samples;
    double temp_c;
};

/* sag.c: a clock that sags while the board is hot and loaded. Sets throttled[CAUSE_HEAT] or brief[]. */
struct sag {
    struct suspicion suspicion;
    bool was_low, was_mild;
    bool began_deep; /* the suspicion began with a drop like a governor's */
    bool ever;
    int64_t proven_ms; /* the latest sample known to be throttled, if there `ever` was one */
};

void sag_take(struct sag *sag, const struct loading *loading, const struct model *model,
              struct readings *readings);

/* slowdown.c: a lasting fall in the clocks that the burn load times. Sets throttled[CAUSE_UNKNOWN]. */
struct slowdown {
    struct suspicion suspicion;
    struct core *cores;
    size_t core_count;
    int64_t steady_ms; /* the longest that a clock was watched after its baseline */
    double full_mhz;   /* the best baseline, or 0 */
    bool below_request;
};

void slowdown_free(struct slowdown *slowdown);

/* Other work on the chip moves its turbo clocks, so the baselines are taken again. */
void slowdown_follow_load(struct slowdown *slowdown, bool loaded);
void slowdown_take(struct slowdown *slowdown, const struct model *model, struct readings *readings);

/* Whether the clocks were watched for long enough that a fall would have been seen. */
bool slowdown_ruled_out(const struct slowdown *slowdown);
