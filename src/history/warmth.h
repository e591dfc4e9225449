/* How warm a board runs at each level of load, from the minutes in which the load had been steady. */
#pragma once

#include <jansson.h>

#include "base/common.h"

enum { LOAD_BANDS = 10 }; /* of 10 % each */

struct warmth_sum {
    double count, load_percent, temp_c; /* the last two are sums */
};

/* Zero-initialise it. */
struct warmth {
    int64_t minute, block_ms;
    struct warmth_sum samples; /* of that minute */
    double steady_percent;
    int steady_minutes;
    struct warmth_sum minutes[LOAD_BANDS]; /* since block_ms */
    json_t *rows;
};

static inline int load_band(double percent)
{
    return percent >= 100 ? LOAD_BANDS - 1 : percent > 0 ? (int)(percent / 10) : 0;
}

void warmth_take(struct warmth *warmth, int64_t t_ms, double load_percent, double temp_c);

/* [[t_ms, minutes, load_percent, temp_c], ...]: the means of each band, for every few hours. */
json_t *warmth_finish(struct warmth *warmth);
