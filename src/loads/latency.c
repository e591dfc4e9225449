#include "loads/latency.h"

#include <math.h>

enum { STEPS = 1 << LATENCY_STEP_BITS };

/* A bucket's number is a small floating-point number: the time's leading bits, and how many were dropped. */
void latencies_add(struct latencies *latencies, uint64_t ns)
{
    int dropped = 63 - __builtin_clzll(ns | STEPS) - LATENCY_STEP_BITS;
    latencies->buckets[(size_t)dropped * STEPS + (size_t)(ns >> dropped)]++;
    latencies->count++;
}

static double middle_ns(int bucket)
{
    int dropped = bucket < STEPS ? 0 : bucket / STEPS - 1;
    return ldexp(bucket - dropped * STEPS + 0.5, dropped);
}

double latencies_percentile_us(const struct latencies *latencies, double percent)
{
    uint64_t seen = 0;
    for (int bucket = 0; bucket < (int)COUNT_OF(latencies->buckets); bucket++) {
        seen += latencies->buckets[bucket];
        if (seen && (double)seen * 100 >= (double)latencies->count * percent)
            return middle_ns(bucket) / 1000;
    }
    return NAN;
}
