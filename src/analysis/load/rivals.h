/* What competed with our loads for the machine: other programs, and swapping. Either lowers a score. */
#pragma once

#include "model/busy.h"

#define RIVALS_MOST_PERCENT 5.0 /* of the machine, for a score to stand without remark */
#define RIVALS_MOST_SWAP_MB 1.0 /* a few pages come back whenever a sleeping program wakes */

enum { RIVAL_NAMES = 8, RIVAL_NAME_SIZE = 32 };

struct rival_tally {
    double others_percent;      /* the mean over one load, and the worst of those; NAN if it was never read */
    char name[RIVAL_NAME_SIZE]; /* of the program that took the most in that load, or "" */
    double swapped_mb;          /* in and out, over all loads; NAN likewise */
};

/* Start it with rivals_init(). */
struct rivals {
    struct rival_tally past; /* others_percent is of the loads that are over */
    double seconds, percent_seconds;
    struct rival {
        char name[RIVAL_NAME_SIZE];
        double percent_seconds;
    } programs[RIVAL_NAMES];
};

void rivals_init(struct rivals *rivals);

/* `seconds` is the time that the model's latest sample stands for. */
void rivals_take(struct rivals *rivals, const struct model *model, double seconds);

/* Call it when a load has started or stopped. */
void rivals_follow_loads(struct rivals *rivals, const struct model *model);
struct rival_tally rivals_summarise(const struct rivals *rivals);
