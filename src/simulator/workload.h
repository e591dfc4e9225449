/* Loads on the simulated board. They start no process, and use no real CPU. */
#pragma once

#include "loads/loader.h"
#include "simulator/physics.h"

static inline bool workload_simulates(enum load_kind kind)
{
    return kind <= LOAD_DISK;
}

/* The board must outlast the loader. Closing the loader frees it. */
struct loader *workload_open(struct physics *physics);
