/* What may be said from a fit of the temperature: when the board will throttle, or where it is heading. */
#pragma once

#include "analysis/heat/heat_fit.h"
#include "analysis/summary.h"

struct outlook {
    const struct curve *curve; /* of the present load */
    int64_t from_ms;           /* the last change in cooling or in throttling, or TIME_UNKNOWN */
    int64_t now_ms;
    double limit_c;
    double fan_step_c; /* beyond which the cooling will be different */
};

/* Zero-initialise. It keeps its fit until there is more to fit. */
struct projection {
    bool valid;
    struct heat_fit fit;
    double now_s, ceiling_c;
    double fitted_to_s, fitted_c; /* the last point of the fit */
};

/* Leaves alone what the data does not support. */
void forecast_make(struct projection *projection, const struct outlook *outlook, struct forecast *forecast);

/* NAN unless the last forecast_make() had something to say. */
double projection_at(const struct projection *projection, double seconds_ahead);
