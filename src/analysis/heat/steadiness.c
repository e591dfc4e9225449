#include "analysis/heat/steadiness.h"

#include <math.h>

#include "analysis/heat/heat_fit.h"

#define LEVEL_C_PER_MIN 0.3
#define LARGEST_ERROR_C_PER_MIN 0.12
#define LEAST_NOISE_C 0.15
#define EARLIEST_S 90.0
#define SHORTEST_WINDOW_S 60.0
#define LONGEST_WINDOW_S 600.0
#define FADING_C_PER_MIN 1.0
#define SPENT_C 0.6
#define CREEP_C 2.0
#define CREEP_C_PER_MIN 0.13 /* at less, even the heaviest cooler has under CREEP_C to go */

/* The test that ends a load is a little stricter than the one that then judges it, so that they agree. */
#define LEVEL_SHARE 0.9

enum { FEWEST_POINTS = 5 };

struct trend {
    double c_per_min, error;
};

static struct trend trend_between(const struct curve *curve, double from_s, double to_s)
{
    struct temperatures data;
    curve_temperatures(curve, from_s, to_s, &data);
    double n = 0, t = 0, c = 0, tt = 0, tc = 0, cc = 0;
    for (size_t i = 0; i < data.count; i++) {
        double weight = data.weights[i], minutes = (data.seconds[i] - to_s) / 60;
        double celsius = data.celsius[i] - data.celsius[0];
        n += weight;
        t += weight * minutes;
        c += weight * celsius;
        tt += weight * minutes * minutes;
        tc += weight * minutes * celsius;
        cc += weight * celsius * celsius;
    }
    if (data.count < FEWEST_POINTS)
        return (struct trend){NAN, NAN};
    tt -= t * t / n;
    tc -= t * c / n;
    cc -= c * c / n;
    double variance = (cc - tc * tc / tt) / (double)(data.count - 2);
    return (struct trend){tc / tt, sqrt(fmax(variance, LEAST_NOISE_C * LEAST_NOISE_C) / tt)};
}

struct remainder {
    double celsius, error;
};

static struct remainder left_to_go(const struct curve *curve, double end_s)
{
    struct temperatures data;
    struct heat_fit fit;
    curve_temperatures(curve, 0, end_s, &data);
    heat_fit_solve(&fit, &data, data.seconds[0], data.celsius[data.count - 1] - data.celsius[0]);
    return (struct remainder){fabs(fit.final_c - heat_fit_at(&fit, end_s)), fit.final_error_c};
}

enum answer steadiness_judge(const struct curve *curve, double end_s, enum steady_test test)
{
    bool early = end_s < EARLIEST_S;
    double window_s = early ? end_s / 2 : fmin(fmax(end_s / 2, SHORTEST_WINDOW_S), LONGEST_WINDOW_S);
    struct trend trend = trend_between(curve, end_s - window_s, end_s);
    double drift = test == STEADY_LEVEL ? fabs(trend.c_per_min) : trend.c_per_min;
    double share = test == STEADY_LEVEL ? LEVEL_SHARE : 1;

    if (!early && trend.error <= share * LARGEST_ERROR_C_PER_MIN && drift < share * FADING_C_PER_MIN) {
        bool slow = drift + trend.error <= share * LEVEL_C_PER_MIN;
        if (slow && drift <= fmax(2 * trend.error, share * CREEP_C_PER_MIN))
            return ANSWER_YES;
        /* A heavy cooler can creep for degrees yet. A light one can have been moving in the window, and be
         * all but done by its end. */
        struct remainder left = left_to_go(curve, end_s);
        if (slow)
            return left.celsius <= share * CREEP_C ? ANSWER_YES : ANSWER_NO;
        if (left.celsius + left.error <= share * SPENT_C)
            return ANSWER_YES;
    }
    return drift > LEVEL_C_PER_MIN && drift > 2 * trend.error ? ANSWER_NO : ANSWER_UNKNOWN;
}
