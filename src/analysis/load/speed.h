/* Holds the clock of every busy cluster to its rated one, and gives a run's figures of speed. */
#pragma once

#include "analysis/load/effort.h"
#include "analysis/load/gauges.h"
#include "analysis/load/stretches.h"

#define HELD_SHARE (1 - TOLERATED_LOSS_PERCENT / 100)
enum {
    LASTING_MS = 15000,
    LONGEST_SAMPLE_MS = LASTING_MS / 2, /* one reading proves nothing, however long it stands for */
};

struct speed {
    struct gauges gauges;
    struct clock_time time;
    struct silence {
        int64_t now_ms, longest_ms;
    } unclocked, unmeasured; /* load without any clock, and without a true one */

    int64_t unjudged_ms; /* of a pulse's work, since the last sample that was late enough in it */

    /* Of the latest sample. */
    int64_t weight_ms; /* the load that it stands for */
    struct clock_time latest;
    double busy_mhz; /* the clock of the CPUs at work, or NAN */
};

/* Sets each gauge's pace. */
void speed_take(struct speed *speed, const struct model *model, const struct readings *readings,
                const struct stretches *stretches, const struct effort *effort);

/* Whether so little of a low clock, in a load that was watched for `of_ms`, is what a healthy governor gives.
 */
bool speed_only_stumbled(int64_t low_samples, int64_t low_ms, int64_t of_ms);

/* Forgets the loads so far, since a better known one begins. */
void speed_forget_loads(struct speed *speed);

/* Whether it was low for most of the load, which tells for a load too short for anything to last. */
bool speed_mostly_low(const struct speed *speed, const struct gauge *gauge);

/* The summary must hold the load and its figures already, which are those of the headline clock. */
void speed_summarise(const struct speed *speed, const struct model *model, struct summary *summary);
