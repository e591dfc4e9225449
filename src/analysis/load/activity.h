/* Whether one sample looks like load, when nobody has said: by the CPU load, or else by clock and heat. */
#pragma once

#include "analysis/readings.h"

struct activity {
    double rest_c;    /* the temperature lately, while not loaded */
    double peak_c;    /* the highest lately, while loaded */
    double floor_mhz; /* the lowest clock that a governor was seen to choose */
    bool stepped;     /* the latest load came with a step in temperature */
    bool crept;       /* the latest sample looks loaded only since it is hot, which dates no start */
};

void activity_init(struct activity *activity);

/* `loaded` is the state so far. */
enum answer activity_judge(struct activity *activity, const struct readings *readings, bool loaded);

/* A load has ended, and left the board warmer than it last rested. */
void activity_rest(struct activity *activity);

/* How long samples must speak against the state to change it. */
int64_t activity_patience_ms(const struct readings *readings);

/* Whether the idle clock is known, and whether the clock is at it now. */
bool activity_governor_seen(const struct activity *activity, const struct readings *readings);
bool activity_at_floor(const struct activity *activity, const struct readings *readings);

/* Short of the limit, with an idle clock in the log, warmth alone shows no load: it may be a closed case. */
bool activity_idles_warm(const struct activity *activity, const struct readings *readings);
