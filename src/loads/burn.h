/* The built-in CPU load. */
#pragma once

#include "loads/kinds.h"

int burn_run(struct worker *worker, struct error *error);
void burn_describe(struct stream *stream);
void burn_score(struct stream *stream, const struct averages *averages);
