/* Fits a temperature to two exponentials, the die's and the cooler's. docs/forecast.md gives the method. */
#pragma once

#include "analysis/heat/curve.h"

enum { DIE_TAUS = 6, SINK_TAUS = 10, HEAT_TERMS = DIE_TAUS + SINK_TAUS };

/* The mean of the fits for every pair of time constants, each weighted by how likely it is. */
struct heat_fit {
    double origin_s;
    double final_c, final_error_c;
    double amplitudes_c[HEAT_TERMS];
    double noise_c; /* of one reading */
};

/* `data` needs five points or more. `rise_c` is how far the temperature has come since `origin_s`. */
void heat_fit_solve(struct heat_fit *fit, const struct temperatures *data, double origin_s, double rise_c);

double heat_fit_at(const struct heat_fit *fit, double seconds);
