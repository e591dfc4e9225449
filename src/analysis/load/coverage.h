/* How much of the load has readings, and how much of it each throttle flag was read for. */
#pragma once

#include "analysis/readings.h"

struct coverage {
    struct spans {
        int64_t all_ms, read_ms, flagged_ms[CAUSE_COUNT];
    } run, load;
    int64_t longest_hole_ms; /* under load */
    int64_t blind_ms;        /* see the tally */

    bool loaded;
    int64_t mark_ms;    /* up to which time has been accounted for */
    int64_t pending_ms; /* of load, since the latest sample */
    bool flagged[CAUSE_COUNT], has_flag[CAUSE_COUNT];
};

/* When a load starts or ends. `afresh` forgets the loads so far. */
void coverage_follow_load(struct coverage *coverage, bool loaded, bool afresh, int64_t t_ms);

/* While the moment holds only what the flags say. */
void coverage_see_flags(struct coverage *coverage, const struct model *model,
                        const struct readings *readings);

/* `vouched` if the board's history bits rule out throttling in all the time before. */
void coverage_take(struct coverage *coverage, const struct readings *readings, bool loaded, bool vouched);

struct coverage_tally coverage_summarise(const struct coverage *coverage, const struct readings *readings);
