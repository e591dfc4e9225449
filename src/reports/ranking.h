/* Which of several runs did best. */
#pragma once

#include "reports/run.h"

/* Sets each run's rank; equals share one. `sort` is NULL, or KEY[:asc|:desc] for a figure or a score to rank
 * by first. A single run gets no rank, but its `sort` is checked. */
int ranking_apply(struct run *runs, size_t count, const char *sort, struct error *error);

/* The runs' numbers, best first, and as given among equals. The caller frees it. */
size_t *ranking_order(const struct run *runs, size_t count);

/* "Ranked by verdict, then by ..." */
struct words ranking_basis(const struct run *runs, size_t count);

/* Whether a weak supply slowed it for long enough to lower its temperature. */
bool ranking_was_starved(const struct run *run);
