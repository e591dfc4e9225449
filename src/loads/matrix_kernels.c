#include "loads/matrix_kernels.h"

#include <math.h>

#include "loads/instruction_sets.h"
#include "loads/matrix_tile.h"

#ifdef __FP_FAST_FMA
enum { PLAIN_IS_FUSED = true };
#else
enum { PLAIN_IS_FUSED = false };
#endif

/* Two statements, so that in ISO C mode no compiler fuses them unasked. */
static inline double plain_multiply_add(double sum, double a, double b)
{
    double product = a * b;
    return PLAIN_IS_FUSED ? fma(a, b, sum) : sum + product;
}

#define PLAIN_MULTIPLY_ADD(sum, a, row, b) plain_multiply_add(sum, (a)[row], b)

/* 12 sums and their operands fill the 16 registers of an ARMv6. */
static uint64_t run_plain(const struct matrix_tile *tile)
{
    MULTIPLY_TILE(tile, 4, 3, double, uint64_t, PLAIN_MULTIPLY_ADD);
}

#if defined(__x86_64__) || defined(__i386__)
#include <immintrin.h>

typedef uint64_t four_words __attribute__((vector_size(32)));
typedef uint64_t eight_words __attribute__((vector_size(64)));

#define AVX2_MULTIPLY_ADD(sum, a, row, b) _mm256_fmadd_pd(_mm256_set1_pd((a)[row]), b, sum)
#define AVX512_MULTIPLY_ADD(sum, a, row, b) _mm512_fmadd_pd(_mm512_set1_pd((a)[row]), b, sum)

__attribute__((target("avx2,fma"))) static uint64_t run_avx2(const struct matrix_tile *tile)
{
    MULTIPLY_TILE(tile, 6, 2, __m256d, four_words, AVX2_MULTIPLY_ADD);
}

/* 24 sums, 3 vectors of B and a number of A take 28 of the 32 registers. */
__attribute__((target("avx512f"))) static uint64_t run_avx512(const struct matrix_tile *tile)
{
    MULTIPLY_TILE(tile, 8, 3, __m512d, eight_words, AVX512_MULTIPLY_ADD);
}

#elif defined(__aarch64__)
#include <arm_neon.h>

/* A is loaded in pairs, and each multiply-add names its lane. */
#define NEON_MULTIPLY_ADD(sum, a, row, b) \
    ((row) % 2 ? vfmaq_laneq_f64(sum, b, vld1q_f64((a) + (row)-1), 1) \
               : vfmaq_laneq_f64(sum, b, vld1q_f64((a) + (row)), 0))

static uint64_t run_neon(const struct matrix_tile *tile)
{
    MULTIPLY_TILE(tile, 8, 3, float64x2_t, uint64x2_t, NEON_MULTIPLY_ADD);
}
#endif

const struct matrix_kernel matrix_kernels[] = {
#if defined(__x86_64__) || defined(__i386__)
    {"AVX-512 FMA", 8, 24, MATRIX_MOST_BLOCK_COLUMNS, .fused = true, .usable = has_avx512, .run = run_avx512},
    {"AVX2 FMA", 6, 8, 96, .fused = true, .usable = has_avx2, .run = run_avx2},
#elif defined(__aarch64__)
    {"NEON FMA", 8, 6, 48, .fused = true, .run = run_neon},
#endif
    {"plain C", 4, 3, 24, .fused = PLAIN_IS_FUSED, .run = run_plain},
};
const size_t matrix_kernel_count = COUNT_OF(matrix_kernels);

const struct matrix_kernel *matrix_best_kernel(void)
{
    const struct matrix_kernel *kernel = matrix_kernels;
    while (kernel->usable && !kernel->usable())
        kernel++;
    return kernel;
}
