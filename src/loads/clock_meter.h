/* Measures a CPU's real clock by timing a chain of additions, each of which takes one cycle.
 *
 * A timing lasts some tens of microseconds, far less than a time slice. Another process, an interrupt or a
 * hypervisor therefore spoils only a few timings.
 */
#pragma once

#include "base/common.h"

struct clock_meter {
    double mhz[64];
    size_t count;
    double round_s, round_ended_s, unbroken_since_s, timed_s;
    enum answer emulated;
};

/* Call it after each of the equal rounds of work. Says whether to take a timing now. */
bool clock_meter_due(struct clock_meter *meter, double now_s);

/* Takes one timing, unless an emulator runs us. */
void clock_meter_sample(struct clock_meter *meter);

/* The clock that the timings since the last call show. NAN if they are too few, which keeps them. */
double clock_meter_take(struct clock_meter *meter);

/* The best of a few timings in a row, for a caller that only visits the CPU. NAN if it cannot be timed. */
double clock_meter_burst(void);

/* Whether an emulator runs us, so that timings show no clock. A hypervisor is none. Takes half a millisecond.
 */
bool clock_meter_is_emulated(void);
