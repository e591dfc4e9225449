/* Finds the load in a log that does not record it, but is known to be idle, then loaded, then idle. */
#pragma once

#include "base/common.h"

/* The load is on from row `start` to the row before `stop`, which is `count` if it never stops. */
struct load_span {
    size_t start, stop;
};

/* A reading that is missing is NAN, and `mhz` may be NULL. False if the readings show no load. */
bool load_span_find(const double *celsius, const double *mhz, size_t count, struct load_span *span);
