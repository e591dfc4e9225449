#include "loads/clock_meter.h"

#include <math.h>
#include <stdlib.h>

#include "loads/worker.h"

enum { CHAIN = 128, CHAINS = 1024, FEWEST_TIMINGS = 4 };

static const double TIMING_EVERY_S = 0.01; /* takes about 0.5 % of a 2.5 GHz core */

/* An x86 core slows down for vector work, and speeds up while another process has it. So after a break the
 * clock needs time to settle, or sharing a core would raise it and the end of sharing look like a fall. */
static const double BREAK_S = 0.0005, SETTLE_S = 0.001;

bool clock_meter_due(struct clock_meter *meter, double now_s)
{
    double round_s = now_s - meter->round_ended_s;
    if (round_s > meter->round_s + BREAK_S)
        meter->unbroken_since_s = now_s;
    meter->round_s = round_s;
    meter->round_ended_s = now_s;
    if (now_s - meter->timed_s < TIMING_EVERY_S || now_s - meter->unbroken_since_s < SETTLE_S)
        return false;
    meter->timed_s = now_s;
    return true;
}

/* Adding a register, not a constant: recent x86 cores fold chains of constants away. */
#if defined(__x86_64__) || defined(__i386__)
#define ADD "add %1, %0\n"
#elif defined(__aarch64__) || defined(__arm__) || defined(__riscv)
#define ADD "add %0, %0, %1\n"
#endif

#ifdef ADD
/* Written out, since the compiler must know the length of the code to place its branches. */
#define TIMES_8(code) code code code code code code code code

__attribute__((noinline)) static double time_chains(int chains)
{
    double began_s = worker_seconds();
    /* In a register even in an unoptimised build, where a trip through memory would lengthen the chain. */
    register unsigned long sum = 0, addend = (unsigned long)chains;
    for (int i = 0; i < chains; i++)
        __asm__ volatile(TIMES_8(TIMES_8(ADD ADD)) : "+&r"(sum) : "r"(addend) : "cc");
    return worker_seconds() - began_s;
}
#else
static double time_chains(int chains)
{
    (void)chains;
    return NAN;
}
#endif

void clock_meter_sample(struct clock_meter *meter)
{
    /* Reading the time is a system call on some boards. The first call also warms the caches. */
    double overhead_s = fmin(time_chains(0), fmin(time_chains(0), time_chains(0)));
    double seconds = time_chains(CHAINS) - overhead_s;
    if (seconds > 1e-6) /* otherwise the timer is too coarse */
        meter->mhz[meter->count++ % COUNT_OF(meter->mhz)] = CHAIN * CHAINS / seconds / 1e6;
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double clock_meter_take(struct clock_meter *meter)
{
    if (meter->count < FEWEST_TIMINGS)
        return NAN;
    size_t count = meter->count < COUNT_OF(meter->mhz) ? meter->count : COUNT_OF(meter->mhz);
    meter->count = 0;
    qsort(meter->mhz, count, sizeof *meter->mhz, ascending);
    /* The upper quartile: the highest would hide a clock that is down most of the time. */
    return meter->mhz[count * 3 / 4];
}
