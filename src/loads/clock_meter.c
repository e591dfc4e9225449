#include "loads/clock_meter.h"

#include <math.h>
#include <stdlib.h>

#include "loads/worker.h"

/* A chain is long enough to hide its loop, even on a core that does one thing at a time. */
enum { CHAIN = 512, CHAINS = 256, FEWEST_TIMINGS = 4, BURST_CHAINS = 128, BURST_TIMINGS = 5 };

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

/* Written out, since the compiler must know the length of the code to place its branches. */
#define TIMES_8(code) code code code code code code code code

#ifdef ADD
__attribute__((noinline)) static double time_chains(int chains)
{
    double began_s = worker_seconds();
    /* In a register even in an unoptimised build, where a trip through memory would lengthen the chain. */
    register unsigned long sum = 0, addend = (unsigned long)chains;
    for (int i = 0; i < chains; i++)
        __asm__ volatile(TIMES_8(TIMES_8(TIMES_8(ADD))) : "+&r"(sum) : "r"(addend) : "cc");
    return worker_seconds() - began_s;
}
#else
static double time_chains(int chains)
{
    (void)chains;
    return NAN;
}
#endif

/* Reading the time is a system call on some boards. The first call also warms the caches. */
static double time_overhead(void)
{
    return fmin(time_chains(0), fmin(time_chains(0), time_chains(0)));
}

__attribute__((noinline, no_sanitize("address", "thread"))) static void do_nothing(void)
{
    __asm__ volatile("");
}

__attribute__((noinline)) static double time_calls(int eights)
{
    double began_s = worker_seconds();
    for (int i = 0; i < eights; i++) {
        TIMES_8(do_nothing();)
    }
    return worker_seconds() - began_s;
}

/* An emulator runs additions as fast as its host does, but has to look up where each return leads.
 * A call and its return take 4 or 5 cycles on an x86 core, and the time of 24 to 74 additions under QEMU. */
bool clock_meter_is_emulated(void)
{
    enum { TRIES = 16, EIGHTS = 128, TRIAL_CHAINS = 64, MOST_CYCLES_A_CALL = 14 };
    double adding_s = INFINITY, calling_s = INFINITY, overhead_s = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        overhead_s = fmin(overhead_s, time_overhead());
        adding_s = fmin(adding_s, time_chains(TRIAL_CHAINS));
        calling_s = fmin(calling_s, time_calls(EIGHTS));
    }
    double cycle_s = (adding_s - overhead_s) / (TRIAL_CHAINS * CHAIN);
    return cycle_s > 0 && (calling_s - overhead_s) / (8 * EIGHTS) > MOST_CYCLES_A_CALL * cycle_s;
}

static double time_mhz(int chains, double overhead_s)
{
    double seconds = time_chains(chains) - overhead_s;
    return seconds > 1e-6 ? CHAIN * chains / seconds / 1e6 : NAN; /* otherwise the timer is too coarse */
}

void clock_meter_sample(struct clock_meter *meter)
{
    if (meter->emulated == ANSWER_UNKNOWN)
        meter->emulated = clock_meter_is_emulated() ? ANSWER_YES : ANSWER_NO;
    double mhz = meter->emulated == ANSWER_YES ? NAN : time_mhz(CHAINS, time_overhead());
    if (!isnan(mhz))
        meter->mhz[meter->count++ % COUNT_OF(meter->mhz)] = mhz;
}

double clock_meter_burst(void)
{
    double overhead_s = time_overhead(), best_mhz = NAN;
    for (int i = 0; i < BURST_TIMINGS; i++)
        best_mhz = fmax(best_mhz, time_mhz(BURST_CHAINS, overhead_s));
    return best_mhz;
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
