#include "analysis/heat/forecast.h"

#include <math.h>

enum { FEWEST_POINTS = 5, BISECTIONS = 14, SLOW_SLICE_LOG2 = 12 };

#define UNSURE_START_S 0.9 /* a load really starts somewhere between two samples */
#define EARLIEST_S 9.5
#define HORIZON_SHARE 2.0 /* a crossing is foretold no further ahead than this times the data's length */
#define THREE_MINUTES_FROM_S 45.0
#define HEADING_ERROR_C 2.0
#define LARGEST_NOISE_C 0.7
#define OVERSHOOT_C 2.5 /* throttling holds a board about this far past its limit */

double projection_at(const struct projection *projection, double seconds_ahead)
{
    if (!projection->valid)
        return NAN;
    double celsius = heat_fit_at(&projection->fit, projection->now_s + seconds_ahead);
    double over_c = celsius - projection->ceiling_c;
    return over_c > 0 ? projection->ceiling_c + OVERSHOOT_C * tanh(over_c / OVERSHOOT_C) : celsius;
}

/* Returns the length of the data in seconds, or 0 if there is too little of it. */
static double refit(struct projection *projection, const struct outlook *outlook)
{
    const struct curve *curve = outlook->curve;
    bool restarted = outlook->from_ms > curve->start_ms;
    double from_s = restarted ? (double)(outlook->from_ms - curve->start_ms) / 1000 : 0;
    struct temperatures data;
    curve_temperatures(curve, from_s + UNSURE_START_S, INFINITY, &data);
    /* Minutes into a load, the slice that is still filling can wait, and so can a new fit. */
    if (data.count > FEWEST_POINTS && curve->width_log2 >= SLOW_SLICE_LOG2)
        data.count--;
    if (data.count < FEWEST_POINTS)
        return 0;

    size_t last = data.count - 1;
    bool start_seen = !restarted && !isnan(curve->start_c) && data.seconds[0] < data.seconds[last] / 3;
    double origin_s = start_seen ? 0 : data.seconds[0];
    if (origin_s != projection->fit.origin_s || data.seconds[last] != projection->fitted_to_s ||
        data.celsius[last] != projection->fitted_c) {
        double lately_c = (data.celsius[last] + data.celsius[last - 1]) / 2;
        heat_fit_solve(&projection->fit, &data, origin_s,
                       lately_c - (start_seen ? curve->start_c : data.celsius[0]));
        projection->fitted_to_s = data.seconds[last];
        projection->fitted_c = data.celsius[last];
    }
    double length_s = data.seconds[last] - origin_s;
    bool fresh = projection->now_s - data.seconds[last] < length_s / 2;
    return fresh && isfinite(projection->fit.final_c) ? length_s : 0;
}

static double seconds_to_limit(const struct projection *projection, double limit_c, double horizon_s)
{
    const struct heat_fit *fit = &projection->fit;
    /* The first reading at the limit is a high one, so it comes before the mean gets there. */
    double trigger_c = limit_c - fmin(fit->noise_c, LARGEST_NOISE_C);
    double early_s = 0, late_s = horizon_s;
    if (heat_fit_at(fit, projection->now_s) > limit_c || fit->final_c < limit_c ||
        heat_fit_at(fit, projection->now_s + horizon_s) < trigger_c)
        return NAN;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle_s = (early_s + late_s) / 2;
        *(heat_fit_at(fit, projection->now_s + middle_s) < trigger_c ? &early_s : &late_s) = middle_s;
    }
    return fmax(late_s, 1);
}

void forecast_make(struct projection *projection, const struct outlook *outlook, struct forecast *forecast)
{
    const struct heat_fit *fit = &projection->fit;
    projection->now_s = (double)(outlook->now_ms - outlook->curve->start_ms) / 1000;
    double length_s = refit(projection, outlook);
    projection->valid = false;
    if (length_s < EARLIEST_S)
        return;

    if (outlook->fan_step_c >= outlook->limit_c)
        forecast->throttle_in_s = seconds_to_limit(projection, outlook->limit_c, HORIZON_SHARE * length_s);
    if (length_s < THREE_MINUTES_FROM_S && isnan(forecast->throttle_in_s))
        return;
    projection->valid = true;
    projection->ceiling_c = fmax(outlook->limit_c, heat_fit_at(fit, projection->now_s));
    forecast->temp_3min_c = projection_at(projection, 180);
    if (isnan(forecast->throttle_in_s) && fit->final_error_c <= HEADING_ERROR_C &&
        fit->final_c + fit->final_error_c < outlook->limit_c && fit->final_c < outlook->fan_step_c)
        forecast->heading_c = fit->final_c;
}
