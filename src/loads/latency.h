/* A histogram of waiting times, in fixed memory. Percentiles are within 2 % of the truth. */
#pragma once

#include "base/common.h"

enum { LATENCY_STEP_BITS = 5 }; /* each doubling has 32 buckets */

struct latencies {
    uint64_t count;
    uint64_t buckets[64 << LATENCY_STEP_BITS];
};

void latencies_add(struct latencies *latencies, uint64_t ns);

/* NAN if there are none. */
double latencies_percentile_us(const struct latencies *latencies, double percent);
