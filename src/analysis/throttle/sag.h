/* A clock that sags while the board is hot and loaded. Sets throttled[CAUSE_HEAT] or brief[]. */
#pragma once

#include "analysis/load/stretches.h"
#include "analysis/throttle/suspicion.h"

struct sag {
    struct suspicion suspicion;
    bool was_low, was_mild;
    bool began_deep; /* the suspicion began with a drop like a governor's */
    bool ever;
    int64_t proven_ms; /* the latest sample known to be throttled, if there `ever` was one */
};

void sag_take(struct sag *sag, const struct stretches *stretches, const struct model *model,
              struct readings *readings);
