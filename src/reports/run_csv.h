/* Runs as CSV, for a spreadsheet: a row for each, best first, under the keys of the JSON. */
#pragma once

#include <stdio.h>

#include "reports/run.h"

void runs_print_csv(FILE *out, const struct run *runs, size_t count);
