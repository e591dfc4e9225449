/* The most fp64 GFLOPS that this core gives: multiply-adds that wait for nothing, on constant data, with no
 * check. It shares no code with the burn load. Usage: loads_peak CPU_SECONDS; -DBYTES= sets the vector's
 * size.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef BYTES
#define BYTES 16
#endif

enum { SUMS = 14, STEPS = 100000 };

typedef double vector __attribute__((vector_size(BYTES)));

static volatile double factor = 1.0000001, sink;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

__attribute__((noinline)) static void spin(void)
{
    vector zero = {0}, by = zero + factor, sums[SUMS];
#pragma GCC unroll 14
    for (int i = 0; i < SUMS; i++)
        sums[i] = zero + factor;
    for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 14
        for (int i = 0; i < SUMS; i++)
            sums[i] += sums[i] * (by - 1);
    }
#pragma GCC unroll 14
    for (int i = 0; i < SUMS; i++)
        zero += sums[i];
    for (size_t lane = 0; lane < BYTES / sizeof(double); lane++)
        sink = zero[lane];
}

int main(int argc, char **argv)
{
    double length = argc > 1 ? strtod(argv[1], NULL) : 1, began = seconds(), operations = 0;
    while (seconds() - began < length) {
        spin();
        operations += 2.0 * SUMS * STEPS * BYTES / sizeof(double);
    }
    printf("%.2f\n", operations / (seconds() - began) / 1e9);
    return 0;
}
