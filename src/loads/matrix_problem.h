/* Random matrices, multiplied over and over, with every block of every product checked.
 *
 * The numbers use all 53 bits, as Linpack's do, so that the whole multiplier works. Such sums are rounded,
 * and have no exact checksum. So the first product is checked against column sums that were worked out apart,
 * within what rounding allows, and each later one must repeat it to the bit.
 */
#pragma once

#include "loads/matrix_product.h"
#include "loads/self_test.h"

struct matrix_problem {
    struct matrix_product product;
    uint64_t random;
    size_t next_block, products_done;
    double *a_sums;   /* of each column of A */
    double *c_sums;   /* what each column of C should add up to so far, in the first product */
    uint64_t *hashes; /* of each block of the first product */
};

/* `memory` is as for matrix_product_in(). */
void matrix_problem_open(struct matrix_problem *problem, void *memory, const struct matrix_kernel *kernel,
                         size_t side, uint64_t seed);
void matrix_problem_close(struct matrix_problem *problem);

/* Works out the next block, and returns its floating-point operations, or 0 if it came out wrong. New
 * matrices are then drawn, since the fault may have struck the stored ones and must count only once. */
double matrix_problem_step(struct matrix_problem *problem);

/* Tries a `struct matrix_kernel` on one tile, against scalar arithmetic. */
struct trial matrix_try_kernel(const void *kernel);
