#include "loads/memory_pattern.h"

#include "loads/random.h"

enum { LINE_VECTORS = 4 };

/* SSE2 or NEON where the baseline has it, and otherwise four words. */
typedef uint32_t vector __attribute__((vector_size(16), may_alias));
#define EACH_VECTOR _Pragma("GCC unroll 4")

/* Sets the values of the cache line at `offset`, and returns what to add for each line after it. */
static inline uint32_t first_line(vector line[LINE_VECTORS], size_t offset, struct memory_pattern pattern)
{
    vector word = (vector){0, 1, 2, 3} + (uint32_t)(offset / sizeof(uint32_t));
    EACH_VECTOR
    for (uint32_t i = 0; i < LINE_VECTORS; i++)
        line[i] = pattern.first + (word + 4 * i) * pattern.stride;
    return 4 * LINE_VECTORS * pattern.stride;
}

void memory_fill(void *words, size_t offset, size_t length, struct memory_pattern pattern)
{
    vector line[LINE_VECTORS];
    uint32_t step = first_line(line, offset, pattern);
    for (vector *at = words, *end = at + length / sizeof *at; at < end; at += LINE_VECTORS) {
        EACH_VECTOR
        for (int i = 0; i < LINE_VECTORS; i++) {
            at[i] = line[i];
            line[i] += step;
        }
    }
}

bool memory_holds(const void *words, size_t offset, size_t length, struct memory_pattern pattern)
{
    vector line[LINE_VECTORS], wrong[LINE_VECTORS] = {{0}};
    uint32_t step = first_line(line, offset, pattern);
    for (const vector *at = words, *end = at + length / sizeof *at; at < end; at += LINE_VECTORS) {
        EACH_VECTOR
        for (int i = 0; i < LINE_VECTORS; i++) {
            wrong[i] |= at[i] ^ line[i];
            line[i] += step;
        }
    }
    vector any = wrong[0] | wrong[1] | wrong[2] | wrong[3];
    return !(any[0] | any[1] | any[2] | any[3]);
}

bool memory_copy(void *to, const void *from, size_t length, struct memory_pattern pattern, bool invert)
{
    vector line[LINE_VECTORS], wrong = {0}, mask = (vector){0} - (uint32_t)invert, *out = to;
    uint32_t step = first_line(line, 0, pattern);
    for (const vector *at = from, *end = at + length / sizeof *at; at < end; at += LINE_VECTORS) {
        EACH_VECTOR
        for (int i = 0; i < LINE_VECTORS; i++) {
            vector words = at[i];
            *out++ = words ^ mask;
            wrong |= words ^ line[i];
            line[i] += step;
        }
    }
    return !(wrong[0] | wrong[1] | wrong[2] | wrong[3]);
}

struct memory_pattern memory_random_pattern(uint64_t *random)
{
    uint64_t bits = next_random(random);
    return (struct memory_pattern){(uint32_t)(bits >> 32), (uint32_t)bits | 1};
}
