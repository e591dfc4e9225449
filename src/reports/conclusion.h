/* The result of a run that has just ended: what `test` and `bench` print, and the dashboard on leaving. */
#pragma once

#include <stdio.h>

#include "analysis/analysis.h"

/* A few plain lines, with any scores and findings; on a terminal, only those that warn. */
void conclusion_print_text(FILE *out, struct analysis *analysis);

/* {"runs": [RUN]}, and for a benchmark "results" too. */
void conclusion_print_json(FILE *out, struct analysis *analysis, bool with_results);
