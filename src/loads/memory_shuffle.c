#include "loads/memory_shuffle.h"

#include <stdlib.h>

#include "loads/random.h"

void memory_shuffle_open(struct memory_shuffle *shuffle, void *memory, size_t most_blocks, uint64_t seed)
{
    *shuffle = (struct memory_shuffle){memory, seed};
    shuffle->patterns = must_alloc(most_blocks, sizeof *shuffle->patterns);
    shuffle->order = must_alloc(most_blocks, sizeof *shuffle->order);
}

void memory_shuffle_close(struct memory_shuffle *shuffle)
{
    free(shuffle->patterns);
    free(shuffle->order);
}

static char *block_at(const struct memory_shuffle *shuffle, size_t block)
{
    return shuffle->memory + block * SHUFFLE_BLOCK_BYTES;
}

static void fill(const struct memory_shuffle *shuffle, size_t block)
{
    memory_fill(block_at(shuffle, block), 0, SHUFFLE_BLOCK_BYTES, shuffle->patterns[block]);
}

void memory_shuffle_resize(struct memory_shuffle *shuffle, size_t count)
{
    for (size_t block = count < shuffle->count ? 0 : shuffle->count; block < count; block++)
        shuffle->order[block] = (uint32_t)block;
    for (size_t block = shuffle->count; block < count; block++) {
        shuffle->patterns[block] = memory_random_pattern(&shuffle->random);
        fill(shuffle, block);
    }
    shuffle->count = count;
    shuffle->taken = 0;
    if (shuffle->gap >= count)
        shuffle->gap = 0;
}

/* One step of a Fisher-Yates shuffle. */
static size_t take_block(struct memory_shuffle *shuffle)
{
    if (shuffle->taken == shuffle->count)
        shuffle->taken = 0;
    size_t pick =
        shuffle->taken + (size_t)(next_random(&shuffle->random) % (shuffle->count - shuffle->taken));
    uint32_t block = shuffle->order[pick];
    shuffle->order[pick] = shuffle->order[shuffle->taken];
    shuffle->order[shuffle->taken++] = block;
    return block;
}

bool memory_shuffle_step(struct memory_shuffle *shuffle)
{
    size_t from = take_block(shuffle);
    while (from == shuffle->gap)
        from = take_block(shuffle);

    /* An inversion stays in place, so that every cell of the block changes. */
    bool invert = next_random(&shuffle->random) & 1;
    size_t to = invert ? from : shuffle->gap;
    struct memory_pattern pattern = shuffle->patterns[from];
    bool right =
        memory_copy(block_at(shuffle, to), block_at(shuffle, from), SHUFFLE_BLOCK_BYTES, pattern, invert);
    shuffle->patterns[to] = invert ? memory_inverse(pattern) : pattern;
    if (!invert)
        shuffle->gap = from;
    if (!right)
        fill(shuffle, to);
    return right;
}
