#include "analysis/heat/curve.h"

#include <math.h>
#include <string.h>

enum { FINEST_LOG2 = 8, WIDEST_LOG2 = 14 };

void curve_restart(struct curve *curve, int64_t start_ms, double start_c)
{
    curve->start_c = start_c;
    curve->start_ms = curve->last_ms = start_ms;
    curve->width_log2 = FINEST_LOG2;
    curve->count = 0;
}

static void widen(struct curve *curve)
{
    size_t kept = 0;
    curve->width_log2++;
    for (size_t i = 0; i < curve->count; i++) {
        struct curve_point point = curve->points[i];
        point.slice /= 2;
        if (!kept || curve->points[kept - 1].slice != point.slice) {
            curve->points[kept++] = point;
            continue;
        }
        for (size_t quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
            curve->points[kept - 1].sums[quantity] += point.sums[quantity];
            curve->points[kept - 1].weights[quantity] += point.weights[quantity];
        }
    }
    curve->count = kept;
}

static void make_room(struct curve *curve)
{
    enum { FORGOTTEN = CURVE_POINTS / 4 };
    while (curve->count == CURVE_POINTS && curve->width_log2 < WIDEST_LOG2)
        widen(curve);
    if (curve->count == CURVE_POINTS) {
        curve->count -= FORGOTTEN;
        memmove(curve->points, curve->points + FORGOTTEN, curve->count * sizeof *curve->points);
    }
}

static void add_reading(struct curve_point *point, enum quantity quantity, double weight, double reading)
{
    if (!isnan(reading)) {
        point->sums[quantity] += weight * reading;
        point->weights[quantity] += weight;
    }
}

void curve_add(struct curve *curve, int64_t t_ms, double weight, double temp_c, double clock_mhz,
               double watts)
{
    if (t_ms > curve->last_ms)
        curve->last_ms = t_ms;
    int64_t age_ms = curve->last_ms - curve->start_ms;
    if (curve->count == CURVE_POINTS)
        make_room(curve);
    int64_t slice = age_ms >> curve->width_log2;
    if (!curve->count || curve->points[curve->count - 1].slice != slice)
        curve->points[curve->count++] = (struct curve_point){.slice = slice};

    struct curve_point *point = &curve->points[curve->count - 1];
    add_reading(point, QUANTITY_SECONDS, weight, isnan(temp_c) ? NAN : (double)age_ms * 1e-3);
    add_reading(point, QUANTITY_TEMP, weight, temp_c);
    add_reading(point, QUANTITY_CLOCK, weight, clock_mhz);
    add_reading(point, QUANTITY_WATTS, weight, watts);
}

double curve_seconds(const struct curve *curve)
{
    return (double)(curve->last_ms - curve->start_ms) / 1000;
}

static double slice_start_s(const struct curve *curve, const struct curve_point *point)
{
    return (double)(point->slice << curve->width_log2) / 1000;
}

double curve_mean(const struct curve *curve, enum quantity quantity, double from_s, double to_s)
{
    double sum = 0, weight = 0;
    for (size_t i = curve->count; i-- > 0;) {
        const struct curve_point *point = &curve->points[i];
        if (slice_start_s(curve, point) < from_s && weight >= 1)
            break;
        if (slice_start_s(curve, point) <= to_s) {
            sum += point->sums[quantity];
            weight += point->weights[quantity];
        }
    }
    return weight > 0 ? sum / weight : NAN;
}

void curve_temperatures(const struct curve *curve, double from_s, double to_s, struct temperatures *out)
{
    out->count = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct curve_point *point = &curve->points[i];
        double weight = point->weights[QUANTITY_TEMP], seconds = point->sums[QUANTITY_SECONDS] / weight;
        if (weight > 0 && seconds >= from_s && seconds <= to_s) {
            out->seconds[out->count] = seconds;
            out->celsius[out->count] = point->sums[QUANTITY_TEMP] / weight;
            out->weights[out->count++] = weight;
        }
    }
}
