/* Series and facts that the built-in loads add. */
#pragma once

/* clang-format off */
#define LOAD_ROLES(X) \
    /* No instance: all workers. [N]: those on CPU N. It is fp64 unless burn.kernel says fp32. */ \
    X(BURN_GFLOPS, "burn.gflops", "GFLOPS", 2, GAUGE, MEASURED, "Checked arithmetic done by the burn load") \
    /* [N]. Timed so that sharing the CPU with another process does not lower it. */ \
    X(BURN_CLOCK, "burn.clock", "MHz", 0, GAUGE, MEASURED, "Clock of a CPU, timed by the burn load") \
    X(MATRIX_GFLOPS, "matrix.gflops", "GFLOPS", 2, GAUGE, MEASURED, "Checked arithmetic done by the matrix load") \
    X(PULSE_AGE, "pulse.age", "ms", 0, GAUGE, MEASURED, "How long a pulsed load had been on; 0 while it rests") \
    X(PULSE_SHARE, "pulse.share", "%", 0, GAUGE, MEASURED, "Time that a pulsed load was on since the reading before") \
    X(MEMORY_BANDWIDTH, "memory.bandwidth", "GB/s", 2, GAUGE, MEASURED, "Checked traffic of the memory load")

#define LOAD_FACTS(X) \
    X(BURN_KERNEL, "burn.kernel", "Burn kernel") /* "NEON FMA, fp64" */ \
    /* [number of a plan's step], or else [load]: "memory ended before it had checked anything" */ \
    X(LOAD_UNCHECKED, "load.unchecked", "Not checked") \
    /* [key], as in the "results" of `bench --json`. A value is a number, or "yes" or "no". */ \
    X(SCORE_VALUE, "score.value", "Score") \
    X(SCORE_LABEL, "score.label", "Score of") /* "Sequential read" */ \
    X(SCORE_UNIT, "score.unit", "Unit") \
    X(SCORE_COLUMN, "score.column", "Column") /* scores with one label and a column each form a table's row */ \
    X(SCORE_CEILING, "score.ceiling", "Ceiling") /* what its bus carries, in its unit */ \
    X(SCORE_NOTE, "score.note", "Note") /* "385 of 500 MB/s: the link is the limit" */
/* clang-format on */
