/* Blocks of memory that are copied and inverted in random order, and checked each time that they are read.
 *
 * One block, the gap, holds nothing. A copy goes there and leaves its source as the next gap, so nothing is
 * overwritten before it has been checked. A pass takes every other block once.
 */
#pragma once

#include "loads/memory_pattern.h"

enum { SHUFFLE_BLOCK_BYTES = 64 << 10 };

struct memory_shuffle {
    char *memory;
    uint64_t random;
    size_t count, gap;               /* blocks in use, and which of them is the gap */
    struct memory_pattern *patterns; /* what each holds */
    uint32_t *order;                 /* the blocks; the first `taken` have had their turn in this pass */
    size_t taken;
};

/* `memory` is the caller's, and has room for `most_blocks`. It is not touched yet. */
void memory_shuffle_open(struct memory_shuffle *shuffle, void *memory, size_t most_blocks, uint64_t seed);
void memory_shuffle_close(struct memory_shuffle *shuffle);

/* Uses the first `count` blocks, at least 2, from now on. Fills those that are new. */
void memory_shuffle_resize(struct memory_shuffle *shuffle, size_t count);

/* Copies or inverts one block, and returns whether it was right. A wrong one is mended, to count only once.
 */
bool memory_shuffle_step(struct memory_shuffle *shuffle);
