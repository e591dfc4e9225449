/* The burn load's arithmetic.
 *
 * A kernel keeps a ring of vectors in registers, and in each step adds to every one a small multiple of the
 * next: x[i] += factor[i % 4] * x[i + 1]. So nothing but multiply-adds is issued, each waits on one issued a
 * whole ring earlier, the values never repeat, and an error is carried along to the end.
 */
#pragma once

#include <stdalign.h>

#include "base/common.h"

enum {
    BURN_FACTORS = 4,
    BURN_STEPS = 4096,
    BURN_STEPS_AT_ONCE = 8, /* a kernel takes a multiple of this */
    BURN_RING_BYTES = 768,  /* the largest: 12 vectors of 64 bytes */
};

union burn_values {
    alignas(64) double fp64[BURN_RING_BYTES / sizeof(double)];
    float fp32[BURN_RING_BYTES / sizeof(float)];
};

struct burn_kernel {
    const char *name; /* "AVX2 FMA, fp64" */
    int ring, lanes;
    bool fp32, fused;
    bool (*usable)(void); /* NULL if it always is */
    void (*run)(union burn_values *ring, const union burn_values *factors, int steps);
};

struct burn_problem {
    union burn_values start, factors, answer;
};

/* Those of this architecture, fastest first. The last is plain C. */
extern const struct burn_kernel burn_kernels[];
extern const size_t burn_kernel_count;

const struct burn_kernel *burn_best_kernel(void);

/* Draws random values, and works out the answer one number at a time, without the kernel. */
void burn_pose(struct burn_problem *problem, const struct burn_kernel *kernel, uint64_t *random);

/* Whether the kernel gets the answer, to the bit. */
bool burn_solve(const struct burn_problem *problem, const struct burn_kernel *kernel);

/* Floating-point operations in one burn_solve(). */
static inline double burn_operations(const struct burn_kernel *kernel)
{
    return 2.0 * BURN_STEPS * kernel->ring * kernel->lanes;
}
