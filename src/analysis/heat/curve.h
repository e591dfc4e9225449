/* Temperature, clock and power since the load last changed: finely at first, then the last half hour. */
#pragma once

#include "base/common.h"

enum { CURVE_POINTS = 128 };
enum quantity { QUANTITY_SECONDS, QUANTITY_TEMP, QUANTITY_CLOCK, QUANTITY_WATTS, QUANTITY_COUNT };

/* Weighted sums of the readings in one slice of time. Seconds count from `start_ms`, and go with the
 * temperature. */
struct curve_point {
    int64_t slice;
    double sums[QUANTITY_COUNT], weights[QUANTITY_COUNT];
};

struct curve {
    int64_t start_ms, last_ms;
    double start_c; /* the last temperature before the start, or NAN */
    int width_log2; /* of a slice, in ms */
    size_t count;
    struct curve_point points[CURVE_POINTS];
};

/* The temperatures of a curve, for fitting. */
struct temperatures {
    size_t count;
    double seconds[CURVE_POINTS], celsius[CURVE_POINTS], weights[CURVE_POINTS];
};

void curve_restart(struct curve *curve, int64_t start_ms, double start_c);

/* Any reading may be NAN. */
void curve_add(struct curve *curve, int64_t t_ms, double weight, double temp_c, double clock_mhz,
               double watts);

double curve_seconds(const struct curve *curve);

/* The mean over the slices that begin between the two times, or of the last one before them; else NAN. */
double curve_mean(const struct curve *curve, enum quantity quantity, double from_s, double to_s);

void curve_temperatures(const struct curve *curve, double from_s, double to_s, struct temperatures *out);
