/* The built-in load that works the multipliers, the caches and DRAM together, as Linpack does. */
#pragma once

#include "loads/kinds.h"

int matrix_check(const struct load_spec *spec, struct error *error);
int matrix_run(struct worker *worker, struct error *error);
void matrix_score(struct stream *stream, const struct averages *averages);
