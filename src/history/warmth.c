#include "history/warmth.h"

#include <math.h>

#include "base/clock.h"
#include "outputs/json.h"

enum {
    MINUTE_MS = 60000,
    BLOCK_MS = 6 * 60 * MINUTE_MS,
    SETTLING_MINUTES = 5, /* a heatsink remembers the load before for about this long */
    STEADY_POINTS = 10,
};

static void end_block(struct warmth *warmth)
{
    if (!warmth->rows)
        warmth->rows = json_array();
    for (struct warmth_sum *sum = warmth->minutes; sum < warmth->minutes + LOAD_BANDS; sum++) {
        if (sum->count > 0)
            json_array_append_new(warmth->rows,
                                  json_pack("[I i o o]", (json_int_t)warmth->block_ms, (int)sum->count,
                                            to_json_number(sum->load_percent / sum->count, 1),
                                            to_json_number(sum->temp_c / sum->count, 2)));
        *sum = (struct warmth_sum){0};
    }
}

static void add(struct warmth_sum *sum, double load_percent, double temp_c)
{
    sum->count++;
    sum->load_percent += load_percent;
    sum->temp_c += temp_c;
}

static void end_minute(struct warmth *warmth)
{
    const struct warmth_sum *samples = &warmth->samples;
    double percent = samples->load_percent / samples->count;
    if (fabs(percent - warmth->steady_percent) > STEADY_POINTS) {
        warmth->steady_percent = percent;
        warmth->steady_minutes = 0;
    }
    if (warmth->steady_minutes < SETTLING_MINUTES)
        warmth->steady_minutes++;
    else
        add(&warmth->minutes[load_band(percent)], percent, samples->temp_c / samples->count);
    warmth->samples = (struct warmth_sum){0};
}

void warmth_take(struct warmth *warmth, int64_t t_ms, double load_percent, double temp_c)
{
    if (isnan(load_percent) || isnan(temp_c))
        return;
    int64_t minute = divide_down(t_ms, MINUTE_MS);
    if (warmth->samples.count > 0 && minute != warmth->minute)
        end_minute(warmth);
    if (!warmth->rows || t_ms - warmth->block_ms >= BLOCK_MS) {
        end_block(warmth);
        warmth->block_ms = t_ms;
    }
    warmth->minute = minute;
    add(&warmth->samples, load_percent, temp_c);
}

json_t *warmth_finish(struct warmth *warmth)
{
    end_block(warmth);
    return warmth->rows;
}
