/* The score.* facts of benchmarks, as tables. The caller frees each. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

/* Twice what a review gives. It bounds the tables that a made-up file can ask for. */
enum { MAX_SCORES = 256 };

struct score_keys {
    const char *items[MAX_SCORES]; /* the runs own them */
    size_t count;
};

/* Those that any of the runs has. */
struct score_keys scores_keys(const struct run *runs, size_t count);

/* Names and values: the scores that stand alone, and any note on the others. */
struct table scores_list(const struct run *run);

/* With headings: the scores that have a column. No rows if there are none. */
struct table scores_grid(const struct run *run);

/* With headings: a row for each score and a column for each run. No rows if there are none. */
struct table scores_compared(const struct run *runs, size_t count);
