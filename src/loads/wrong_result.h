/* The event for a wrong result, with what an overclocker needs to know of it. */
#pragma once

#include "model/stream.h"

/* `where` is "cpu2", "memory" or "disk". `cpu` found it, or is -1. */
void wrong_result_tell(struct stream *stream, const char *where, int cpu);
