/* The minimum, mean and maximum of every series over a run, whether or not this build knows its name. */
#pragma once

#include "model/model.h"

/* In the series' unit. NAN and TIME_UNKNOWN if it never had a reading. */
struct series_range {
    double min, mean, max;
    int64_t min_ms, max_ms; /* when each was first reached */
    int64_t readings;       /* how many the mean is of */
};

/* Zero-initialise it. */
struct ranges {
    struct range_tally *tallies; /* by series number */
    size_t count;
    int64_t beats[2]; /* samples other than extra ones: with no load, and under one */
};

void ranges_free(struct ranges *ranges);

/* Takes the model's latest sample. An extra one can be a minimum or maximum, but is no part of a mean unless
 * the series was never read on a beat: they crowd round trouble, and would pull the mean towards it. */
void ranges_take(struct ranges *ranges, const struct model *model, bool extra);

/* `index` may be -1, as from model_find_id(). */
struct series_range ranges_of(const struct ranges *ranges, int index);

/* In how many of the regular samples a series had a reading: of those under load, if there are any. */
struct series_presence {
    int64_t read, due;
    bool under_load;
};

/* `index` must be that of a series with a reading. */
struct series_presence ranges_presence(const struct ranges *ranges, int index);
