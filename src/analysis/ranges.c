#include "analysis/ranges.h"

#include <math.h>
#include <stdlib.h>

/* In scaled values, so that a sample costs no division. */
struct range_tally {
    value_t min, max;
    struct total {
        double sum;
        int64_t count;
    } beats, extras;
    int64_t loaded_beats;
    int64_t min_ms, max_ms;
    int decimals;
};

void ranges_free(struct ranges *ranges)
{
    free(ranges->tallies);
    *ranges = (struct ranges){0};
}

static void follow_series(struct ranges *ranges, const struct model *model)
{
    ranges->tallies = must_resize(ranges->tallies, model->series_count, sizeof *ranges->tallies);
    for (; ranges->count < model->series_count; ranges->count++)
        ranges->tallies[ranges->count] = (struct range_tally){
            .min = INT64_MAX, .max = INT64_MIN, .decimals = model->series[ranges->count].decimals};
}

void ranges_take(struct ranges *ranges, const struct model *model, bool extra)
{
    if (ranges->count < model->series_count)
        follow_series(ranges, model);
    bool loaded_beat = !extra && model->load_count;
    ranges->beats[loaded_beat] += !extra;
    const value_t *values = model->values;
    struct range_tally *tally = ranges->tallies;
    for (size_t i = 0, count = model->series_count; i < count; i++, tally++) {
        value_t value = values[i];
        if (!value_known(value))
            continue;
        if (value < tally->min) {
            tally->min = value;
            tally->min_ms = model->t_ms;
        }
        if (value > tally->max) {
            tally->max = value;
            tally->max_ms = model->t_ms;
        }
        struct total *total = extra ? &tally->extras : &tally->beats;
        total->sum += (double)value;
        total->count++;
        tally->loaded_beats += loaded_beat;
    }
}

struct series_range ranges_of(const struct ranges *ranges, int index)
{
    const struct range_tally *tally =
        index >= 0 && (size_t)index < ranges->count ? &ranges->tallies[index] : NULL;
    if (!tally || tally->min > tally->max)
        return (struct series_range){NAN, NAN, NAN, TIME_UNKNOWN, TIME_UNKNOWN, 0};

    struct total total = tally->beats.count ? tally->beats : tally->extras;
    double min = value_to_number(tally->min, tally->decimals);
    double max = value_to_number(tally->max, tally->decimals);
    double mean = total.sum / (double)total.count * value_to_number(1, tally->decimals);
    /* Rounding must not put the mean of a constant beside it. */
    return (struct series_range){min,        fmax(min, fmin(mean, max)), max, tally->min_ms, tally->max_ms,
                                 total.count};
}

struct series_presence ranges_presence(const struct ranges *ranges, int index)
{
    const struct range_tally *tally = &ranges->tallies[index];
    bool loaded = ranges->beats[true] > 0;
    return (struct series_presence){loaded ? tally->loaded_beats : tally->beats.count, ranges->beats[loaded],
                                    loaded};
}
