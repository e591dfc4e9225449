/* The score.* facts of benchmarks, as tables. The caller frees each. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

/* Names and values: the scores that stand alone, and any note on the others. */
struct table scores_list(const struct run *run);

/* With headings: the scores that have a column. No rows if there are none. */
struct table scores_grid(const struct run *run);

/* With headings: a row for each score and a column for each run. No rows if there are none. */
struct table scores_compared(const struct run *runs, size_t count);
