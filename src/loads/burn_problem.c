#include <math.h>
#include <string.h>

#include "loads/burn_kernels.h"
#include "loads/random.h"

/* Between 1 and 2 times `scale`, of either sign, with every bit of the mantissa in use. */
static void draw(union burn_values *values, bool fp32, double scale, uint64_t *random)
{
    for (size_t i = 0; i < (fp32 ? COUNT_OF(values->fp32) : COUNT_OF(values->fp64)); i++) {
        uint64_t bits = next_random(random);
        double value = (1 + (double)(bits >> 12) * 0x1p-52) * (bits & 1 ? -scale : scale);
        if (fp32)
            values->fp32[i] = (float)value;
        else
            values->fp64[i] = value;
    }
}

static void step_number(struct burn_problem *problem, const struct burn_kernel *kernel, int place, int lane)
{
    int sum = place * kernel->lanes + lane;
    int factor = place % BURN_FACTORS * kernel->lanes + lane;
    int other = (place + 1 < kernel->ring ? place + 1 : 0) * kernel->lanes + lane;
    if (kernel->fp32) {
        float *x = problem->answer.fp32, by = problem->factors.fp32[factor], product = by * x[other];
        x[sum] = kernel->fused ? fmaf(by, x[other], x[sum]) : x[sum] + product;
    } else {
        double *x = problem->answer.fp64, by = problem->factors.fp64[factor], product = by * x[other];
        x[sum] = kernel->fused ? fma(by, x[other], x[sum]) : x[sum] + product;
    }
}

void burn_pose(struct burn_problem *problem, const struct burn_kernel *kernel, uint64_t *random)
{
    draw(&problem->start, kernel->fp32, 1, random);
    /* Factors this small let the values grow at most e^2 times, so an early error is not rounded away. */
    draw(&problem->factors, kernel->fp32, 1.0 / BURN_STEPS, random);
    problem->answer = problem->start;
    for (int step = 0; step < BURN_STEPS; step++)
        for (int place = 0; place < kernel->ring; place++)
            for (int lane = 0; lane < kernel->lanes; lane++)
                step_number(problem, kernel, place, lane);
}

bool burn_solve(const struct burn_problem *problem, const struct burn_kernel *kernel)
{
    union burn_values ring = problem->start;
    kernel->run(&ring, &problem->factors, BURN_STEPS);
    return memcmp((const char *)&ring, (const char *)&problem->answer, sizeof ring) == 0;
}
