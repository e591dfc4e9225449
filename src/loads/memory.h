/* The built-in memory load: writes a pattern over a buffer far larger than the caches, and reads it back. */
#pragma once

#include "loads/kinds.h"

/* Each 32-bit word is its neighbour plus an odd stride, so no two within 16 GiB are alike. */
struct memory_pattern {
    uint32_t first, stride;
};

/* `offset` is where `words` lies in the pattern. It, the length and the address are multiples of 64 bytes. */
void memory_fill(void *words, size_t offset, size_t length, struct memory_pattern pattern);
bool memory_holds(const void *words, size_t offset, size_t length, struct memory_pattern pattern);

void memory_prepare(struct job *job);
int memory_run(struct worker *worker, struct error *error);
void memory_score(struct stream *stream, const struct averages *averages);
