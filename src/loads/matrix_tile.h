/* The body of every matrix kernel, so that an instruction set adds only a shape and a multiply-add. */
#pragma once

#include "loads/matrix_kernels.h"

/* How long before their use A and B are asked for from L2. Only vectors of a whole cache line
 * outrun the hardware's own prefetch; narrower kernels lose more by the extra instructions. */
enum { TILE_TERMS_AHEAD = 8 };

/* A tile is `rows` by `vectors` of the type `numbers`, whose bits as integers are `patterns`.
 * `multiply_add(sum, a, row, b)` gives sum + a[row] * b. The loops are unrolled in full, so that the arrays
 * become registers; but not that over the terms, or GCC runs out of them on arm64. */
/* clang-format off */
#define TILE_UNROLLED _Pragma("GCC unroll 8")
#define MULTIPLY_TILE(tile, rows, vectors, numbers, patterns, multiply_add) \
    typedef numbers aliased __attribute__((may_alias)); \
    const double *a = (tile)->a; \
    const aliased *b = (const aliased *)(tile)->b; \
    numbers sums[rows][vectors]; \
    TILE_UNROLLED for (size_t row = 0; row < (rows); row++) { \
        TILE_UNROLLED for (size_t at = 0; at < sizeof sums[0]; at += MATRIX_LINE_BYTES) \
            __builtin_prefetch((char *)((tile)->c + row * (tile)->stride) + at, 1); \
        TILE_UNROLLED for (int i = 0; i < (vectors); i++) \
            sums[row][i] = (numbers){0}; \
    } \
    const double *upcoming = (tile)->upcoming, *end = upcoming + (tile)->depth; \
    for (; upcoming < end; upcoming += 8) { \
        __builtin_prefetch(upcoming, 0, 2); \
        _Pragma("GCC unroll 4") for (int term = 0; term < 8; term++, a += (rows), b += (vectors)) { \
            if (sizeof(numbers) == MATRIX_LINE_BYTES) { \
                TILE_UNROLLED for (size_t i = 0; i < (vectors); i++) \
                    __builtin_prefetch(b + TILE_TERMS_AHEAD * (size_t)(vectors) + i); \
                __builtin_prefetch(a + TILE_TERMS_AHEAD * (size_t)(rows)); \
            } \
            TILE_UNROLLED for (int row = 0; row < (rows); row++) \
                TILE_UNROLLED for (int i = 0; i < (vectors); i++) \
                    sums[row][i] = multiply_add(sums[row][i], a, row, b[i]); \
        } \
    } \
    union { numbers values; patterns bits; uint64_t lanes[sizeof(patterns) / 8]; } one, stored; \
    stored.bits = (patterns){0}; \
    const struct matrix_tile place = *(tile); \
    TILE_UNROLLED for (size_t row = 0; row < (rows); row++) { \
        aliased *c = (aliased *)(place.c + row * place.stride); \
        TILE_UNROLLED for (int i = 0; i < (vectors); i++) { \
            if (place.adds) \
                sums[row][i] += c[i]; \
            c[i] = one.values = sums[row][i]; \
            stored.bits += one.bits; \
        } \
    } \
    uint64_t signature = 0; \
    TILE_UNROLLED for (size_t lane = 0; lane < COUNT_OF(stored.lanes); lane++) \
        signature += stored.lanes[lane]; \
    return signature
/* clang-format on */
