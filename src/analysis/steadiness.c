#include "analysis/steadiness.h"

#include <math.h>

#define LEVEL_C_PER_MIN 0.3
#define CONFIDENCE 1.5 /* standard errors */
#define LEAST_NOISE_C 0.15
#define SHORTEST_WINDOW_S 60.0
#define LONGEST_WINDOW_S 600.0
#define FIRST_RISE_S 30.0 /* the die's own rise, which says nothing of the cooler */

enum { FEWEST_POINTS = 4 };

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

static enum answer judge_trend(struct trend trend, enum steady_test test)
{
    double drift = test == STEADY_LEVEL ? fabs(trend.c_per_min) : trend.c_per_min;
    if (drift + CONFIDENCE * trend.error <= LEVEL_C_PER_MIN)
        return ANSWER_YES;
    return drift > LEVEL_C_PER_MIN && drift > CONFIDENCE * trend.error ? ANSWER_NO : ANSWER_UNKNOWN;
}

/* A quiet sensor can show within a minute that it is level. A noisy one needs longer, so the window widens
 * until it gives an answer. */
enum answer steadiness_judge(const struct curve *curve, double end_s, enum steady_test test)
{
    double widest_s = fmin(end_s - FIRST_RISE_S, LONGEST_WINDOW_S);
    if (widest_s < SHORTEST_WINDOW_S) {
        enum answer early = judge_trend(trend_between(curve, end_s / 2, end_s), test);
        return early == ANSWER_NO ? ANSWER_NO : ANSWER_UNKNOWN;
    }
    double window_s = fmin(fmax(end_s / 4, SHORTEST_WINDOW_S), widest_s);
    for (;;) {
        enum answer answer = judge_trend(trend_between(curve, end_s - window_s, end_s), test);
        if (answer != ANSWER_UNKNOWN || window_s >= widest_s)
            return answer;
        window_s = fmin(window_s * 1.25, widest_s);
    }
}
