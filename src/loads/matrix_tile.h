/* The body of every matrix kernel, so that an instruction set adds only a shape and a multiply-add. */
#pragma once

#include "loads/matrix_kernels.h"

/* A tile is `rows` by `vectors` vectors of `lanes` numbers. `multiply_add(sum, a, row, b)` gives
 * sum + a[row] * b. The loops are unrolled in full, so that the arrays become registers. */
/* clang-format off */
#define TILE_UNROLLED _Pragma("GCC unroll 8")
#define MULTIPLY_TILE(tile, rows, vectors, lanes, multiply_add) \
    typedef double numbers __attribute__((vector_size(8 * (lanes)), may_alias)); \
    typedef uint64_t patterns __attribute__((vector_size(8 * (lanes)))); \
    const double *a = (tile)->a; \
    const numbers *b = (const numbers *)(tile)->b; \
    numbers sums[rows][vectors]; \
    TILE_UNROLLED for (size_t row = 0; row < (rows); row++) { \
        TILE_UNROLLED for (size_t at = 0; at < (size_t)(vectors) * (lanes); at += 8) \
            __builtin_prefetch((tile)->c + row * (tile)->stride + at, 1); \
        TILE_UNROLLED for (int i = 0; i < (vectors); i++) \
            sums[row][i] = (numbers){0}; \
    } \
    _Pragma("GCC unroll 4") for (int left = (tile)->depth & ~3; left; left--, a += (rows), b += (vectors)) \
        TILE_UNROLLED for (int row = 0; row < (rows); row++) \
            TILE_UNROLLED for (int i = 0; i < (vectors); i++) \
                sums[row][i] = multiply_add(sums[row][i], a, row, b[i]); \
    patterns stored = {0}; \
    const struct matrix_tile place = *(tile); \
    TILE_UNROLLED for (size_t row = 0; row < (rows); row++) { \
        numbers *c = (numbers *)(place.c + row * place.stride); \
        TILE_UNROLLED for (int i = 0; i < (vectors); i++) { \
            if (place.adds) \
                sums[row][i] += c[i]; \
            c[i] = sums[row][i]; \
            stored += (patterns)sums[row][i]; \
        } \
    } \
    uint64_t signature = 0; \
    TILE_UNROLLED for (int lane = 0; lane < (lanes); lane++) \
        signature += stored[lane]; \
    return signature
/* clang-format on */

/* 24 sums, 3 vectors of B and a number of A take 28 of AVX-512's 32 registers. */
enum {
    WIDE_TILE_ROWS = 8,
    WIDE_TILE_VECTORS = 3,
    WIDE_TILE_LANES = 8,
    WIDE_TILE_COLUMNS = WIDE_TILE_VECTORS * WIDE_TILE_LANES
};
