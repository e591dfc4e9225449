/* Fans: when the cooling last changed, and whether one has stalled. */
#pragma once

#include "analysis/readings.h"

struct fans {
    struct fan *items;
    size_t count;
    int64_t changed_ms; /* TIME_UNKNOWN if it never has */
    int64_t stalled_ms; /* how long, up to now */
    int64_t longest_stall_ms;
};

void fans_init(struct fans *fans);
void fans_free(struct fans *fans);
void fans_follow_series(struct fans *fans, const struct model *model);
void fans_take(struct fans *fans, const struct model *model);

/* The next temperature above `temp_c` at which a working fan will speed up, or INFINITY. */
double fans_next_step_c(const struct fans *fans, const struct model *model, double temp_c);
