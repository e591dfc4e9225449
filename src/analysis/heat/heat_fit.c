#include "analysis/heat/heat_fit.h"

#include <math.h>

static const double taus_s[HEAT_TERMS] = {2,   3.2, 5,   8,   12.6, 20,  60,  81,
                                          110, 148, 200, 270, 365,  493, 666, 900};

/* Mild preferences, which decide only while the data cannot. Their widths are in natural logarithms. */
#define USUAL_DIE_TAU_S 6.0
#define DIE_TAU_WIDTH 0.6
#define USUAL_SINK_TAU_S 170.0
#define SINK_TAU_WIDTH 0.7

/* Early on, the cooler's rise is hidden behind the die's. It is taken to be like the rise so far. */
#define USUAL_SINK_SHARE 1.1
#define LEAST_SINK_DOUBT_C 4.0

#define LEAST_NOISE_C 0.25
#define READINGS_PER_WITNESS 2.0 /* a stepped sensor's errors come in runs */
#define RECENCY_OFFSET_S 5.0

/* The data and each exponential, less their weighted means and times the root of each point's weight. */
struct columns {
    size_t count;
    double celsius[CURVE_POINTS], terms[HEAT_TERMS][CURVE_POINTS];
    double mean_c, term_means[HEAT_TERMS];
};

/* The normal equations of one pair of time constants. */
struct pair {
    size_t die, sink;
    double die_die, sink_sink, die_sink, die_data, sink_data, data_data;
};

struct solution {
    double die_c, sink_c, misfit, sink_variance;
};

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double centre(double *column, const double *weights, const double *roots, size_t count, double total)
{
    double mean = dot(column, weights, count) / total;
    for (size_t i = 0; i < count; i++)
        column[i] = (column[i] - mean) * roots[i];
    return mean;
}

/* A real board has more than two masses. Newer readings count for more, so that the fit is true at its end.
 */
static void fill_columns(struct columns *columns, const struct temperatures *data, double origin_s)
{
    size_t count = columns->count = data->count;
    double weights[CURVE_POINTS], roots[CURVE_POINTS], total = 0, leaned = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = data->weights[i] * sqrt(data->seconds[i] - origin_s + RECENCY_OFFSET_S);
        total += data->weights[i];
        leaned += weights[i];
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] *= total / leaned;
        roots[i] = sqrt(weights[i]);
        columns->celsius[i] = data->celsius[i];
    }
    columns->mean_c = centre(columns->celsius, weights, roots, count, total);

    for (size_t term = 0; term < HEAT_TERMS; term++) {
        for (size_t i = 0; i < count; i++)
            columns->terms[term][i] = exp(-fmin((data->seconds[i] - origin_s) / taus_s[term], 100));
        columns->term_means[term] = centre(columns->terms[term], weights, roots, count, total);
    }
}

static void fill_pairs(struct pair *pairs, const struct columns *columns)
{
    double own[HEAT_TERMS], with_data[HEAT_TERMS];
    double data_data = dot(columns->celsius, columns->celsius, columns->count);
    for (size_t term = 0; term < HEAT_TERMS; term++) {
        own[term] = dot(columns->terms[term], columns->terms[term], columns->count);
        with_data[term] = dot(columns->terms[term], columns->celsius, columns->count);
    }
    for (size_t die = 0; die < DIE_TAUS; die++)
        for (size_t sink = DIE_TAUS; sink < HEAT_TERMS; sink++)
            *pairs++ = (struct pair){die,
                                     sink,
                                     own[die],
                                     own[sink],
                                     dot(columns->terms[die], columns->terms[sink], columns->count),
                                     with_data[die],
                                     with_data[sink],
                                     data_data};
}

/* Least squares, with the cooler's amplitude drawn to `usual_c` as strongly as `pull` says. */
static struct solution solve_pair(const struct pair *pair, double pull, double usual_c)
{
    /* Keeps the equations solvable when the die's rise was over before the first reading. */
    static const double slack = 1e-6;
    double die_die = pair->die_die + slack, sink_sink = pair->sink_sink + pull + slack;
    double sink_data = pair->sink_data + pull * usual_c;
    double determinant = die_die * sink_sink - pair->die_sink * pair->die_sink;
    double die_c = (pair->die_data * sink_sink - sink_data * pair->die_sink) / determinant;
    double sink_c = (sink_data * die_die - pair->die_data * pair->die_sink) / determinant;
    double misfit = pair->data_data + pull * usual_c * usual_c - die_c * pair->die_data - sink_c * sink_data;
    return (struct solution){die_c, sink_c, misfit, die_die / determinant};
}

static double square(double number)
{
    return number * number;
}

static double unusualness(size_t term)
{
    return term < DIE_TAUS ? square(log(taus_s[term] / USUAL_DIE_TAU_S) / DIE_TAU_WIDTH)
                           : square(log(taus_s[term] / USUAL_SINK_TAU_S) / SINK_TAU_WIDTH);
}

void heat_fit_solve(struct heat_fit *fit, const struct temperatures *data, double origin_s, double rise_c)
{
    enum { PAIRS = DIE_TAUS * SINK_TAUS };
    struct columns columns;
    struct pair pairs[PAIRS];
    fill_columns(&columns, data, origin_s);
    fill_pairs(pairs, &columns);

    double least_misfit = INFINITY;
    for (size_t i = 0; i < PAIRS; i++)
        least_misfit = fmin(least_misfit, solve_pair(&pairs[i], 0, 0).misfit);
    double noise = fmax(least_misfit / (double)(data->count - 3), square(LEAST_NOISE_C));
    double variance = READINGS_PER_WITNESS * noise;
    double pull = variance / square(fmax(fabs(rise_c), LEAST_SINK_DOUBT_C));

    struct solution solutions[PAIRS];
    double costs[PAIRS], least_cost = INFINITY;
    for (size_t i = 0; i < PAIRS; i++) {
        solutions[i] = solve_pair(&pairs[i], pull, -USUAL_SINK_SHARE * rise_c);
        costs[i] = solutions[i].misfit / variance + unusualness(pairs[i].die) + unusualness(pairs[i].sink);
        least_cost = fmin(least_cost, costs[i]);
    }
    double total = 0, final_square = 0;
    for (size_t i = 0; i < PAIRS; i++)
        total += exp((least_cost - costs[i]) / 2);

    *fit = (struct heat_fit){.origin_s = origin_s, .noise_c = sqrt(noise)};
    for (size_t i = 0; i < PAIRS; i++) {
        const struct solution *solution = &solutions[i];
        double share = exp((least_cost - costs[i]) / 2) / total;
        double sink_mean = columns.term_means[pairs[i].sink];
        double final_c = columns.mean_c - solution->die_c * columns.term_means[pairs[i].die] -
                         solution->sink_c * sink_mean;
        fit->amplitudes_c[pairs[i].die] += share * solution->die_c;
        fit->amplitudes_c[pairs[i].sink] += share * solution->sink_c;
        fit->final_c += share * final_c;
        final_square += share * (square(final_c) + variance * solution->sink_variance * square(sink_mean));
    }
    fit->final_error_c = sqrt(fmax(final_square - square(fit->final_c), 0));
}

double heat_fit_at(const struct heat_fit *fit, double seconds)
{
    double celsius = fit->final_c;
    for (size_t term = 0; term < HEAT_TERMS; term++)
        celsius += fit->amplitudes_c[term] * exp(-fmin((seconds - fit->origin_s) / taus_s[term], 100));
    return celsius;
}
