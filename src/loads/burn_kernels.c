#include "loads/burn_kernels.h"

#include <sys/auxv.h>

#include "loads/instruction_sets.h"

/* Unrolled in full, so that the arrays become registers, and over several steps, so that counting them does
 * not hold up an in-order core. `multiply_add(a, b, c)` is a + b * c. */
/* clang-format off */
#define UNROLLED _Pragma("GCC unroll 24")
#define RUN_RING(vector, length, multiply_add) \
    vector x[length], factor[BURN_FACTORS]; \
    UNROLLED for (int i = 0; i < (length); i++) \
        x[i] = ((const vector *)ring)[i]; \
    UNROLLED for (int i = 0; i < BURN_FACTORS; i++) \
        factor[i] = ((const vector *)factors)[i]; \
    for (int left = steps; left; left -= BURN_STEPS_AT_ONCE) \
        UNROLLED for (int step = 0; step < BURN_STEPS_AT_ONCE; step++) \
            UNROLLED for (int i = 0; i < (length); i++) \
                x[i] = multiply_add(x[i], factor[i % BURN_FACTORS], x[(i + 1) % (length)]); \
    UNROLLED for (int i = 0; i < (length); i++) \
        ((vector *)ring)[i] = x[i]
/* clang-format on */

/* With the factors, a ring of 12 fills 16 registers. It covers a latency of 5 cycles on two units. */
enum { RING = 12 };

/* Two statements, so that in ISO C mode no compiler fuses them. */
static inline double plain_multiply_add(double sum, double factor, double other)
{
    double product = factor * other;
    return sum + product;
}

static void run_plain(union burn_values *ring, const union burn_values *factors, int steps)
{
    RUN_RING(double, RING, plain_multiply_add);
}

#if defined(__x86_64__) || defined(__i386__)
#include <immintrin.h>

#define AVX2_MULTIPLY_ADD(sum, factor, other) _mm256_fmadd_pd(factor, other, sum)
#define AVX512_MULTIPLY_ADD(sum, factor, other) _mm512_fmadd_pd(factor, other, sum)

__attribute__((target("avx512f"))) static void run_avx512(union burn_values *ring,
                                                          const union burn_values *factors, int steps)
{
    RUN_RING(__m512d, RING, AVX512_MULTIPLY_ADD);
}

__attribute__((target("avx2,fma"))) static void run_avx2(union burn_values *ring,
                                                         const union burn_values *factors, int steps)
{
    RUN_RING(__m256d, RING, AVX2_MULTIPLY_ADD);
}

#elif defined(__aarch64__)
#include <arm_neon.h>

/* There are 32 registers, and cores with four units. */
enum { LONG_RING = 24 };

static void run_neon(union burn_values *ring, const union burn_values *factors, int steps)
{
    RUN_RING(float64x2_t, LONG_RING, vfmaq_f64);
}

#elif defined(__arm__)

/* In burn_neon32.S. */
void burn_neon_fused(union burn_values *ring, const union burn_values *factors, int steps);
void burn_neon_unfused(union burn_values *ring, const union burn_values *factors, int steps);

static bool has_neon(void)
{
    return getauxval(AT_HWCAP) & HWCAP_ARM_NEON;
}

static bool has_fused_neon(void)
{
    return has_neon() && (getauxval(AT_HWCAP) & HWCAP_ARM_VFPv4);
}
#endif

const struct burn_kernel burn_kernels[] = {
#if defined(__x86_64__) || defined(__i386__)
    {"AVX-512 FMA, fp64", RING, 8, .fused = true, .usable = has_avx512, .run = run_avx512},
    {"AVX2 FMA, fp64", RING, 4, .fused = true, .usable = has_avx2, .run = run_avx2},
#elif defined(__aarch64__)
    {"NEON FMA, fp64", LONG_RING, 2, .fused = true, .run = run_neon},
#elif defined(__arm__)
    {"NEON FMA, fp32", RING, 4, .fp32 = true, .fused = true, .usable = has_fused_neon,
     .run = burn_neon_fused},
    {"NEON multiply-add, fp32", RING, 4, .fp32 = true, .usable = has_neon, .run = burn_neon_unfused},
#endif
    {"plain C, fp64", RING, 1, .run = run_plain},
};
const size_t burn_kernel_count = COUNT_OF(burn_kernels);

const struct burn_kernel *burn_best_kernel(void)
{
    const struct burn_kernel *kernel = burn_kernels;
    while (kernel->usable && !kernel->usable())
        kernel++;
    return kernel;
}
