/* Where the temperature is going under the present load. docs/forecast.md gives the method. */
#pragma once

#include "analysis/curve.h"
#include "analysis/summary.h"

struct projection {
    bool valid;
};

void forecast_make(const struct curve *curve, double from_s, double limit_c, struct projection *projection,
                   struct forecast *forecast);
double projection_at(const struct projection *projection, double seconds_ahead);
