/* C = A * B for square fp64 matrices, stored by rows, a block at a time.
 *
 * A block adds MATRIX_DEPTH terms to some columns of C. Its part of B is first packed to stay in L2, and its
 * part of A is packed once for all the blocks of that depth, in the order in which a kernel reads them.
 */
#pragma once

#include "loads/matrix_kernels.h"

struct matrix_product {
    const struct matrix_kernel *kernel;
    size_t side; /* a multiple of MATRIX_SIDE_UNIT */
    double *a, *b, *c, *packed_a, *packed_b;
};

struct matrix_block {
    size_t first_term, terms, first_column, columns;
};

size_t matrix_product_bytes(const struct matrix_kernel *kernel, size_t side);

/* `memory` is the caller's, and is aligned to 64 bytes. */
struct matrix_product matrix_product_in(void *memory, const struct matrix_kernel *kernel, size_t side);

size_t matrix_block_count(const struct matrix_product *product);
struct matrix_block matrix_block_at(const struct matrix_product *product, size_t index);

/* Blocks must be taken in order. Returns a hash of every number that it stored in C. */
uint64_t matrix_multiply(const struct matrix_product *product, struct matrix_block block);
