/* What shows, from a test's first sample, that it cannot end in a pass. */
#pragma once

#include "analysis/summary.h"

/* Calls `tell` for each, with words that go on from "this test cannot pass: ". */
void obstacles_find(const struct model *model, const struct summary *summary, bool loads_cpus,
                    void (*tell)(void *context, const char *words), void *context);
