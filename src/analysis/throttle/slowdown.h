/* A lasting fall in the clocks that the burn load times. Sets throttled[CAUSE_UNKNOWN]. */
#pragma once

#include "analysis/readings.h"
#include "analysis/throttle/suspicion.h"

struct slowdown {
    struct suspicion suspicion;
    struct core *cores;
    size_t core_count;
    int64_t steady_ms; /* the longest that a clock was watched after its baseline */
    double full_mhz;   /* the best baseline, or 0 */
    bool below_request;
    bool learning; /* the latest sample was one of a core's first, which give its baseline */
};

void slowdown_free(struct slowdown *slowdown);

/* Other work on the chip moves its turbo clocks, so the baselines are taken again. */
void slowdown_follow_load(struct slowdown *slowdown, bool loaded);
void slowdown_take(struct slowdown *slowdown, const struct model *model, struct readings *readings);

/* Whether the clocks were watched for long enough that a fall would have been seen. */
bool slowdown_ruled_out(const struct slowdown *slowdown);
