/* What shows, from a test's first sample, that it cannot end in a pass. */
#pragma once

#include "analysis/summary.h"

/* Calls `tell` for each, with words that go on from "this test cannot pass: ". `cpu_load_s` is the longest
 * that it may load the CPUs, and may be 0 or INFINITY. */
void obstacles_find(const struct model *model, const struct summary *summary, double cpu_load_s,
                    void (*tell)(void *context, const char *words), void *context);
