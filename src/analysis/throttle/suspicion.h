/* Throttling that no flag shows takes some samples to be sure of, and so is dated back. */
#pragma once

#include "base/common.h"

/* A low clock, from the sample that first showed it. */
struct suspicion {
    bool open, proven;
    int64_t t_ms, low_ms;
    int64_t low_samples;
    double temp_c;
};
