/* Events and incidents from the counts of the network ports, and from file systems that stop taking writes.
 */
#pragma once

#include "analysis/incidents.h"
#include "analysis/timeline.h"

/* Zero-initialise it. */
struct system_watch {
    struct count_watch *counts;
    size_t count;
};

void system_watch_free(struct system_watch *watch);

/* Call it when the model has gained a series. */
void system_watch_follow_series(struct system_watch *watch, const struct model *model);
void system_watch_take(struct system_watch *watch, const struct model *model, struct incident *incidents,
                       struct timeline *timeline);
