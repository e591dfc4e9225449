/* The built-in memory load: writes a pattern over a buffer far larger than the caches, and reads it back.
 * Given a size, it does the harder work of memory_sized.h instead. */
#pragma once

#include "loads/kinds.h"

int memory_check_room(const struct load_spec *spec, struct error *error);
int memory_run(struct worker *worker, struct error *error);
void memory_score(struct stream *stream, const struct averages *averages);
