/* The innermost loop of the matrix load: one tile of the product, held in registers. */
#pragma once

#include "base/common.h"

enum {
    MATRIX_SIDE_UNIT = 24, /* a multiple of every tile's rows and columns */
    MATRIX_DEPTH = 240,    /* the most terms that a tile adds up at once: its rows of A stay in L1 */
    MATRIX_MOST_BLOCK_COLUMNS = 240,
    MATRIX_LINE_BYTES = 64,
};

struct matrix_tile {
    const double *a;        /* `depth` runs of `rows` numbers */
    const double *b;        /* `depth` runs of `columns` numbers, aligned to the kernel's vectors */
    double *c;              /* aligned likewise */
    size_t stride;          /* numbers from one row of C to the next */
    int depth;              /* a multiple of 8 */
    bool adds;              /* to what C holds, which is otherwise replaced */
    const double *upcoming; /* `depth` numbers that a later tile needs, to be fetched into L2 meanwhile */
};

struct matrix_kernel {
    const char *name; /* "AVX2 FMA" */
    int rows, columns;
    int block_columns; /* of B, as many as stay in a core's share of L2 */
    bool fused;
    bool (*usable)(void); /* NULL if it always is */

    /* Returns the sum of the bit patterns that it stored. */
    uint64_t (*run)(const struct matrix_tile *tile);
};

/* Those of this architecture, fastest first. The last is plain C. */
extern const struct matrix_kernel matrix_kernels[];
extern const size_t matrix_kernel_count;

const struct matrix_kernel *matrix_best_kernel(void);
