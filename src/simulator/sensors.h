/* The simulated board as its probes would read it, with the sensors' steps and noise. */
#pragma once

#include "sampling/source.h"
#include "simulator/physics.h"

/* Closing the source frees it. */
struct source *sensors_open(const struct scenario *scenario, double ambient_c);

/* The board behind a source from sensors_open(). */
struct physics *sensors_physics(struct source *source);
