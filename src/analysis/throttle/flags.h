/* What the firmware and the kernel say of throttling: flags, history bits, counters and cooling devices. */
#pragma once

#include "analysis/readings.h"

struct flags {
    struct counter {
        int index;
        enum cause cause;
        value_t last;
    } * counters;
    size_t counter_count;
    struct series_list coolers;

    bool history_known;
    unsigned history; /* the Pi's "has happened" bits, shifted down */
    bool before_run[CAUSE_COUNT];

    /* Of the latest sample. */
    bool clean_since_boot; /* which vouches for any time in which the flags could not be read */
    bool inferred;         /* brief[CAUSE_HEAT] came from a count of dips in the clock */
    bool over_current;     /* brief[CAUSE_UNDERVOLTAGE] came from a counter of over-current */
};

void flags_free(struct flags *flags);
void flags_follow_series(struct flags *flags, const struct model *model);

/* Sets `throttled` and `brief` in the readings' moment, where those of the sample before still stand. */
void flags_take(struct flags *flags, const struct model *model, struct readings *readings);
