/* The matrix load's product and its checks. Under qemu-user this covers the ARM kernels too. */
#include "unit.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "loads/matrix_problem.h"

/* DEEP_SIDE leaves a short last block both ways. */
enum { SMALL_SIDE = 48, DEEP_SIDE = MATRIX_DEPTH + MATRIX_SIDE_UNIT };

static void with_kernel(const struct matrix_kernel *kernel, size_t side,
                        void (*check)(struct matrix_problem *))
{
    struct matrix_problem problem;
    void *memory = aligned_alloc(64, matrix_product_bytes(kernel, side));
    print_message("%s\n", kernel->name);
    matrix_problem_open(&problem, memory, kernel, side, 7);
    check(&problem);
    matrix_problem_close(&problem);
    free(memory);
}

static void with_each_kernel(size_t side, void (*check)(struct matrix_problem *))
{
    for (size_t i = 0; i < matrix_kernel_count; i++)
        if (!matrix_kernels[i].usable || matrix_kernels[i].usable())
            with_kernel(&matrix_kernels[i], side, check);
}

/* Returns the operations of the rest of a product, or 0 at the first wrong block. */
static double finish_product(struct matrix_problem *problem)
{
    double operations = 0;
    do {
        double more = matrix_problem_step(problem);
        if (more == 0)
            return 0;
        operations += more;
    } while (problem->next_block);
    return operations;
}

static void (*dgemm)(int order, int turn_a, int turn_b, int m, int n, int k, double alpha, const double *a,
                     int a_stride, const double *b, int b_stride, double beta, double *c, int c_stride);

static void check_product(struct matrix_problem *problem)
{
    enum { BY_ROWS = 101, AS_IT_IS = 111, SIDE = DEEP_SIDE };
    static double answer[SIDE * SIDE];
    const struct matrix_product *product = &problem->product;
    assert_near(finish_product(problem), 2.0 * SIDE * SIDE * SIDE, 0);
    for (size_t at = 0; at < COUNT_OF(answer); at += 101) {
        double sum = 0;
        for (size_t term = 0; term < SIDE; term++)
            sum += product->a[at / SIDE * SIDE + term] * product->b[term * SIDE + at % SIDE];
        assert_near(product->c[at], sum, 1e-11);
    }
    if (!dgemm)
        return;
    dgemm(BY_ROWS, AS_IT_IS, AS_IT_IS, SIDE, SIDE, SIDE, 1, product->a, SIDE, product->b, SIDE, 0, answer,
          SIDE);
    for (size_t at = 0; at < COUNT_OF(answer); at++)
        assert_near(product->c[at], answer[at], 1e-11);
}

static void products_agree_with_the_definition_and_with_openblas(void **state)
{
    (void)state;
    void *openblas = dlopen("libopenblas.so.0", RTLD_NOW);
    if (openblas)
        *(void **)&dgemm = dlsym(openblas, "cblas_dgemm");
    print_message("OpenBLAS is %s\n", dgemm ? "the oracle" : "not installed");
    with_each_kernel(DEEP_SIDE, check_product);
}

static void flip(double *number, int bit)
{
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits ^= UINT64_C(1) << bit;
    memcpy(number, &bits, sizeof bits);
}

static void check_flips(struct matrix_problem *problem)
{
    for (int bit = 63; bit >= 3; bit -= 6) { /* rounding can swallow the very lowest */
        assert_true(finish_product(problem) > 0);
        flip((bit % 4 == 1 ? problem->product.a : problem->product.b) + (size_t)bit * 31, bit);
        assert_near(finish_product(problem), 0, 0);
    }
    flip(problem->product.a + 100, 40); /* in a first product, which has only the column sums */
    assert_near(finish_product(problem), 0, 0);
    assert_true(finish_product(problem) > 0 && finish_product(problem) > 0);
}

static void a_flipped_bit_in_a_or_b_is_caught_once(void **state)
{
    (void)state;
    with_each_kernel(SMALL_SIDE, check_flips);
}

static void check_flip_in_c(struct matrix_problem *problem)
{
    assert_true(finish_product(problem) > 0);
    while (!matrix_block_at(&problem->product, problem->next_block).first_term)
        assert_true(matrix_problem_step(problem) > 0);
    flip(problem->product.c + 1000, 12);
    assert_near(finish_product(problem), 0, 0);
}

static void a_flipped_bit_in_a_partial_sum_is_caught(void **state)
{
    (void)state;
    with_kernel(matrix_best_kernel(), DEEP_SIDE, check_flip_in_c);
}

static void check_redraws(struct matrix_problem *problem)
{
    double first = problem->product.a[0];
    for (int i = 0; i < 130; i++)
        assert_true(finish_product(problem) > 0);
    assert_true(problem->product.a[0] != first);
}

static void new_matrices_raise_no_alarm(void **state)
{
    (void)state;
    with_kernel(matrix_best_kernel(), MATRIX_SIDE_UNIT, check_redraws);
}

static int error_bit, error_drift;

static uint64_t run_wrongly(const struct matrix_tile *tile)
{
    uint64_t signature = matrix_best_kernel()->run(tile);
    flip(tile->c + 1, error_bit += error_drift);
    return signature;
}

static void only_a_kernel_that_always_errs_alike_is_refused(void **state)
{
    (void)state;
    struct error error;
    for (const struct matrix_kernel *kernel = matrix_best_kernel();
         kernel < matrix_kernels + matrix_kernel_count; kernel++) {
        struct trial trial = matrix_try_kernel(kernel);
        assert_int_equal(trial.result, trial.answer);
    }
    struct matrix_kernel wrong = *matrix_best_kernel();
    wrong.run = run_wrongly;
    assert_true(self_test(wrong.name, matrix_try_kernel, &wrong, &error) < 0);
    assert_contains(error.text, "not to an unstable board");
    error_drift = 1; /* as a failing board would: the load must run, and fail it */
    assert_int_equal(self_test(wrong.name, matrix_try_kernel, &wrong, &error), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_agree_with_the_definition_and_with_openblas),
        cmocka_unit_test(a_flipped_bit_in_a_or_b_is_caught_once),
        cmocka_unit_test(a_flipped_bit_in_a_partial_sum_is_caught),
        cmocka_unit_test(new_matrices_raise_no_alarm),
        cmocka_unit_test(only_a_kernel_that_always_errs_alike_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
