/* A loss of speed that no flag explains: a busy clock that stays low, or a cap that arrives under load. */
#pragma once

#include "analysis/load/speed.h"
#include "analysis/throttle/suspicion.h"

struct slowdown {
    struct suspicion suspicion;
    struct cap *caps;
    size_t cap_count;
    bool gathering; /* the latest sample may help to prove one */
    bool ruled_out; /* a busy clock has been seen to hold */
};

void slowdown_free(struct slowdown *slowdown);
void slowdown_follow_series(struct slowdown *slowdown, const struct model *model);

/* After speed_take(). Sets throttled[CAUSE_UNKNOWN] or brief[]. */
void slowdown_take(struct slowdown *slowdown, struct speed *speed, const struct model *model,
                   struct readings *readings, struct incident *capped);

/* The slow-down of a load that is over and was too short for one to be proven; not `proven` if none. */
struct suspicion slowdown_of_short_load(const struct speed *speed);
