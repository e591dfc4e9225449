#include "reports/plot/trace.h"

#include <math.h>
#include <stdlib.h>

/* A pause is a silence, which breaks the line, if it is this many times the usual one, and not very short. */
#define SILENCE_FACTOR 4.5
#define SHORTEST_SILENCE_S 2.5

static int by_size(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* Frees `numbers`. */
static double take_median(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, by_size);
    double median = count ? numbers[(count - 1) / 2] : 0;
    free(numbers);
    return median;
}

static double usual_pause_s(const struct trace *trace)
{
    size_t count = trace->count - 1;
    double *pauses = must_alloc(count, sizeof *pauses);
    for (size_t i = 0; i < count; i++)
        pauses[i] = trace->points[i + 1].at_s - trace->points[i].at_s;
    return take_median(pauses, count);
}

static void join_points(struct trace *trace)
{
    trace->silence_s = SHORTEST_SILENCE_S;
    if (trace->count < 2)
        return;
    trace->silence_s = fmax(SILENCE_FACTOR * usual_pause_s(trace), SHORTEST_SILENCE_S);
    for (struct point *point = trace->points; point + 1 < trace->points + trace->count; point++)
        if (point[1].at_s - point->at_s < trace->silence_s)
            point->until_s = point[1].at_s;
}

static struct trace trace_from(const struct tracks *tracks, size_t first_track, int64_t zero_ms,
                               double from_s, double finest_s)
{
    int64_t first_ms = tracks_first_ms(tracks), last_ms = tracks_last_ms(tracks);
    if (first_ms == TIME_UNKNOWN)
        return (struct trace){0};
    int64_t width_ms = tracks_width_ms(tracks);
    int64_t step_ms = width_ms * (int64_t)fmax(1, finest_s * 1000 / (double)width_ms);
    int64_t start_ms = first_ms - (first_ms % width_ms + width_ms) % width_ms;

    struct trace trace = {must_alloc((size_t)((last_ms - start_ms) / step_ms) + 1, sizeof *trace.points)};
    for (int64_t t_ms = start_ms; t_ms <= last_ms; t_ms += step_ms) {
        struct bucket bucket = tracks_range_from(tracks, first_track, t_ms, t_ms + step_ms);
        int64_t middle_ms = t_ms + step_ms / 2;
        middle_ms = middle_ms < first_ms ? first_ms : middle_ms > last_ms ? last_ms : middle_ms;
        double at_s = (double)(middle_ms - zero_ms) / 1000;
        if (bucket.samples && at_s >= from_s) {
            trace.points[trace.count++] = (struct point){at_s, at_s, bucket};
            trace.marks |= bucket.marks;
        }
    }
    join_points(&trace);
    return trace;
}

struct trace trace_new(const struct tracks *tracks, int64_t zero_ms, double from_s, double finest_s)
{
    return trace_from(tracks, 0, zero_ms, from_s, finest_s);
}

struct trace trace_of_series(const struct tracks *tracks, size_t series, int64_t zero_ms, double from_s)
{
    return trace_from(tracks, series, zero_ms, from_s, 0);
}

void trace_free(struct trace *trace)
{
    free(trace->points);
    *trace = (struct trace){0};
}

bool trace_has(const struct trace *trace, size_t point, size_t track)
{
    return point < trace->count && !isnan(trace->points[point].bucket.tracks[track].mean);
}

size_t trace_stretch_end(const struct trace *trace, size_t point, size_t track)
{
    while (trace->points[point].until_s > trace->points[point].at_s && trace_has(trace, point + 1, track))
        point++;
    return point + 1;
}

struct range trace_range(const struct trace *trace, size_t track)
{
    struct range range = RANGE_EMPTY;
    for (size_t i = 0; i < trace->count; i++) {
        range_include(&range, trace->points[i].bucket.tracks[track].min);
        range_include(&range, trace->points[i].bucket.tracks[track].max);
    }
    return range;
}

double trace_usual_spread(const struct trace *trace, size_t track)
{
    double *spreads = must_alloc(trace->count + 1, sizeof *spreads);
    size_t count = 0;
    for (size_t i = 0; i < trace->count; i++)
        if (trace_has(trace, i, track))
            spreads[count++] =
                trace->points[i].bucket.tracks[track].max - trace->points[i].bucket.tracks[track].min;
    return take_median(spreads, count);
}

void range_include(struct range *range, double number)
{
    range->low = fmin(range->low, number);
    range->high = fmax(range->high, number);
}
