/* Runs as JSON. docs/reports.md lists the keys, which are public: add to them, and never rename one. */
#pragma once

#include <stdio.h>

#include "reports/run.h"

/* {"runs": [RUN, ...]}; `with_results` puts the first run's scores before it, as "results". A review has
 * those, and "facts", "scores" and "skipped". */
void runs_print_json(FILE *out, const struct run *runs, size_t count, bool with_results);
