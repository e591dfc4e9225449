/* One reading of everything, with findings. */
#pragma once

#include <stdio.h>

#include "analysis/analysis.h"

void status_print_text(FILE *out, struct analysis *analysis, bool markdown);
void status_print_json(FILE *out, struct analysis *analysis);
