/* A clock against the one that it should hold, in the words that the speed check and the findings share. */
#pragma once

#include "findings/describe.h"

/* "the rated 2400 MHz", "its own best of 1500 MHz" */
struct words describe_target(const struct clock_tally *clock);

/* "the clock held the rated 2400 MHz" */
struct words describe_held(const struct clock_tally *clock);

/* "the clock of CPUs 6-7 was more than 5 % under the rated 2400 MHz for 40 s" */
struct words describe_shortfall(const struct clock_tally *clock);

/* "the clock reached only 600 MHz, against the rated 2400 MHz" */
struct words describe_never_full(const struct clock_tally *clock);

/* What must follow any claim that it held: ", apart from 4 s at a lower clock", or "". */
struct words describe_dips(const struct clock_tally *clock);
