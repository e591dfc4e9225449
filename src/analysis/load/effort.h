/* Whether our own loads really work: whether they keep their CPUs busy, and last for the time asked. */
#pragma once

#include "analysis/readings.h"

struct effort {
    struct effort_tally tally;
    struct busy_time latest; /* what the latest sample added to it */

    int workers;        /* of the loads that keep a CPU busy with each */
    bool other;         /* a command or a user's load is on, whose use of the CPUs we do not know */
    bool working;       /* in the latest sample the workers were busy, or nothing said otherwise */
    int64_t awake_ms;   /* from when the governor has had time to follow the latest change */
    size_t phase_loads; /* how many the test's load phase began with; 0 outside one */
    bool may_settle, settled;
};

void effort_init(struct effort *effort);

/* For every event, once the model has it. */
void effort_follow(struct effort *effort, const struct model *model, const struct event *event);

void effort_take(struct effort *effort, const struct readings *readings);

/* How many CPUs the workers should keep busy. */
int effort_cpus(const struct effort *effort, const struct readings *readings);
