#include "loads/matrix_problem.h"

#include <float.h>
#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "loads/random.h"

/* Faults depend on the data, so it is changed, though seldom enough to cost under 0.2 % of the time. */
enum { PRODUCTS_A_DRAW = 64 };

/* Between 1 and 2, of either sign. */
static void draw(double *numbers, size_t count, uint64_t *random)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = (next_random(random) & UINT64_C(0x800fffffffffffff)) | UINT64_C(0x3ff0000000000000);
        memcpy(&numbers[i], &bits, sizeof bits);
    }
}

/* sums += factor * numbers, for an even count. */
static void add_row(double *restrict sums, double factor, const double *restrict numbers, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        sums[i] += factor * numbers[i];
        sums[i + 1] += factor * numbers[i + 1];
    }
}

static void pose(struct matrix_problem *problem)
{
    const struct matrix_product *product = &problem->product;
    size_t side = product->side;
    problem->next_block = problem->products_done = 0;
    memset(problem->a_sums, 0, side * sizeof(double));
    memset(problem->c_sums, 0, side * sizeof(double));
    for (size_t row = 0; row < side; row++) {
        draw(product->a + row * side, side, &problem->random);
        draw(product->b + row * side, side, &problem->random);
        add_row(problem->a_sums, 1, product->a + row * side, side);
    }
}

void matrix_problem_open(struct matrix_problem *problem, void *memory, const struct matrix_kernel *kernel,
                         size_t side, uint64_t seed)
{
    *problem = (struct matrix_problem){matrix_product_in(memory, kernel, side), seed};
    problem->a_sums = must_alloc(side, sizeof(double));
    problem->c_sums = must_alloc(side, sizeof(double));
    problem->hashes = must_alloc(matrix_block_count(&problem->product), sizeof(uint64_t));
    memset(memory, 0, matrix_product_bytes(kernel, side)); /* page faults are no part of the score */
    pose(problem);
}

void matrix_problem_close(struct matrix_problem *problem)
{
    free(problem->a_sums);
    free(problem->c_sums);
    free(problem->hashes);
}

/* The sum of a column of A * B is the column sums of A times that column of B. */
static bool columns_add_up(struct matrix_problem *problem, struct matrix_block block)
{
    const struct matrix_product *product = &problem->product;
    size_t side = product->side;
    double *expected = problem->c_sums + block.first_column, excess[MATRIX_MOST_BLOCK_COLUMNS] = {0};
    for (size_t term = block.first_term; term < block.first_term + block.terms; term++)
        add_row(expected, problem->a_sums[term], product->b + term * side + block.first_column,
                block.columns);
    for (size_t row = 0; row < side; row++)
        add_row(excess, 1, product->c + row * side + block.first_column, block.columns);
    add_row(excess, -1, expected, block.columns);

    /* Either way there are side^2 terms under 4, each rounded at most 2 * side times by half an epsilon. */
    double most_rounding = 8 * DBL_EPSILON * (double)side * (double)side * (double)side;
    bool right = true;
    for (size_t i = 0; i < block.columns; i++)
        right &= fabs(excess[i]) <= most_rounding;
    return right;
}

double matrix_problem_step(struct matrix_problem *problem)
{
    struct matrix_block block = matrix_block_at(&problem->product, problem->next_block);
    uint64_t hash = matrix_multiply(&problem->product, block), *first = &problem->hashes[problem->next_block];
    if (problem->products_done ? hash != *first : !columns_add_up(problem, block)) {
        pose(problem);
        return 0;
    }
    *first = hash;
    if (++problem->next_block == matrix_block_count(&problem->product)) {
        problem->next_block = 0;
        if (++problem->products_done == PRODUCTS_A_DRAW)
            pose(problem);
    }
    return 2.0 * (double)problem->product.side * (double)block.terms * (double)block.columns;
}

static double scalar_sum(const struct matrix_kernel *kernel, const struct matrix_tile *tile, int row,
                         int column)
{
    double sum = 0;
    for (int term = 0; term < tile->depth; term++) {
        double a = tile->a[term * kernel->rows + row], b = tile->b[term * kernel->columns + column];
        double product = a * b;
        sum = kernel->fused ? fma(a, b, sum) : sum + product;
    }
    return sum;
}

struct trial matrix_try_kernel(const void *kernel)
{
    enum { SIDE = MATRIX_SIDE_UNIT, COUNT = SIDE * SIDE };
    const struct matrix_kernel *tried = kernel;
    alignas(64) double a[COUNT], b[COUNT], c[COUNT], answer[COUNT];
    uint64_t random = 0;
    draw(a, COUNT, &random);
    draw(b, COUNT, &random);
    draw(c, COUNT, &random);
    memcpy(answer, c, sizeof c);

    struct matrix_tile tile = {a, b, c, SIDE, SIDE, .adds = true, .upcoming = a};
    for (int row = 0; row < tried->rows; row++)
        for (int column = 0; column < tried->columns; column++)
            answer[row * SIDE + column] += scalar_sum(tried, &tile, row, column);
    tried->run(&tile);
    return trial_of(c, answer, sizeof c);
}
