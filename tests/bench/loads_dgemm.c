/* The GFLOPS, for a second of CPU time, of one thread that multiplies matrices of the matrix load's size.
 * Usage: loads_dgemm CPU_SECONDS openblas|KERNEL. A kernel, such as "AVX2 FMA", runs the load's own loop with
 * its checks, which lets one be measured that this processor would not choose.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "loads/matrix_problem.h"

enum { SIDE = 1440, BY_ROWS = 101, AS_IT_IS = 111 };

void cblas_dgemm(int order, int turn_a, int turn_b, int m, int n, int k, double alpha, const double *a,
                 int a_stride, const double *b, int b_stride, double beta, double *c, int c_stride);

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double multiply_with_openblas(struct matrix_problem *problem)
{
    const struct matrix_product *product = &problem->product;
    cblas_dgemm(BY_ROWS, AS_IT_IS, AS_IT_IS, SIDE, SIDE, SIDE, 1, product->a, SIDE, product->b, SIDE, 0,
                product->c, SIDE);
    return 2.0 * SIDE * SIDE * SIDE;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const struct matrix_kernel *kernel = matrix_best_kernel();
    double (*step)(struct matrix_problem *) = multiply_with_openblas;
    for (size_t i = 0; i < matrix_kernel_count; i++) {
        if (strcmp(matrix_kernels[i].name, argv[2]) == 0) {
            kernel = &matrix_kernels[i];
            step = matrix_problem_step;
        }
    }
    if (step == multiply_with_openblas && strcmp(argv[2], "openblas") != 0)
        return 2;

    /* Both get the load's random numbers, on huge pages. */
    size_t bytes = matrix_product_bytes(kernel, SIDE);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return 1;
    madvise(memory, bytes, MADV_HUGEPAGE);
    struct matrix_problem problem;
    matrix_problem_open(&problem, memory, kernel, SIDE, 0);
    step(&problem); /* OpenBLAS makes its buffers */

    double length = strtod(argv[1], NULL), began = seconds(), operations = 0;
    while (seconds() - began < length)
        operations += step(&problem);
    printf("%.2f\n", operations / (seconds() - began) / 1e9);
    matrix_problem_close(&problem);
    return 0;
}
