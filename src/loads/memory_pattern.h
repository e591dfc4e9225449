/* What the memory load writes, and the loops that write and check it. */
#pragma once

#include "base/common.h"

/* Each 32-bit word is its neighbour plus an odd stride, so no two within 16 GiB are alike. */
struct memory_pattern {
    uint32_t first, stride;
};

struct memory_pattern memory_random_pattern(uint64_t *random);

/* The pattern that has every bit of this one inverted. */
static inline struct memory_pattern memory_inverse(struct memory_pattern pattern)
{
    return (struct memory_pattern){~pattern.first, -pattern.stride};
}

/* `offset` is where `words` lies in the pattern. It, the length and the address are multiples of 64 bytes. */
void memory_fill(void *words, size_t offset, size_t length, struct memory_pattern pattern);
bool memory_holds(const void *words, size_t offset, size_t length, struct memory_pattern pattern);

/* Copies the words, inverted or not, and returns whether they held the pattern. `to` may be `from`. */
bool memory_copy(void *to, const void *from, size_t length, struct memory_pattern pattern, bool invert);
