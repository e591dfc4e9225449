#include "analysis/heat/fans.h"

#include <stdlib.h>

#include "base/text.h"

/* Less is a controller's jitter, or a tachometer's. */
#define DRIVE_STEP_PERCENT 10.0
#define SPEED_STEP_SHARE 0.25

#define STARTING_DRIVE_PERCENT 10.0 /* many sound fans stand still below this */
#define FULL_DRIVE_PERCENT 90.0

struct fan {
    const char *name; /* the model's */
    int drive_index, speed_index;
    double level; /* the drive, or failing that the speed, at the last change */
    int64_t stalled_since_ms;
};

void fans_init(struct fans *fans)
{
    *fans = (struct fans){.changed_ms = TIME_UNKNOWN};
}

void fans_free(struct fans *fans)
{
    free(fans->items);
}

void fans_follow_series(struct fans *fans, const struct model *model)
{
    int index = (int)model->series_count - 1;
    const struct series *series = &model->series[index];
    if (series->role != ROLE_FAN_DRIVE && series->role != ROLE_FAN_SPEED)
        return;

    size_t at = 0;
    while (at < fans->count && !text_is(fans->items[at].name, series->instance))
        at++;
    if (at == fans->count) {
        fans->items = must_resize(fans->items, ++fans->count, sizeof *fans->items);
        fans->items[at] = (struct fan){series->instance, -1, -1, NAN, TIME_UNKNOWN};
    }
    struct fan *fan = &fans->items[at];
    *(series->role == ROLE_FAN_DRIVE ? &fan->drive_index : &fan->speed_index) = index;
    fan->level = NAN;
}

void fans_take(struct fans *fans, const struct model *model)
{
    fans->stalled_ms = 0;
    for (size_t i = 0; i < fans->count; i++) {
        struct fan *fan = &fans->items[i];
        double drive = number_at(model, fan->drive_index);
        double speed = number_at(model, fan->speed_index);

        double level = fan->drive_index >= 0 ? drive : speed;
        double step = fan->drive_index >= 0 ? DRIVE_STEP_PERCENT : SPEED_STEP_SHARE * fan->level;
        bool changed = fabs(level - fan->level) > step;
        if (changed)
            fans->changed_ms = model->t_ms;
        if (changed || isnan(fan->level))
            fan->level = level;

        if (!(drive >= STARTING_DRIVE_PERCENT && speed == 0))
            fan->stalled_since_ms = TIME_UNKNOWN;
        else if (fan->stalled_since_ms == TIME_UNKNOWN)
            fan->stalled_since_ms = model->t_ms;
        else if (model->t_ms - fan->stalled_since_ms > fans->stalled_ms)
            fans->stalled_ms = model->t_ms - fan->stalled_since_ms;
    }
    if (fans->stalled_ms > fans->longest_stall_ms)
        fans->longest_stall_ms = fans->stalled_ms;
}

double fans_next_step_c(const struct fans *fans, const struct model *model, double temp_c)
{
    bool in_reserve = false;
    for (size_t i = 0; i < fans->count; i++)
        in_reserve |= number_at(model, fans->items[i].drive_index) < FULL_DRIVE_PERCENT;
    const char *trips = in_reserve && !fans->stalled_ms ? model_fact(model, FACT_FAN_TRIPS_C, NULL) : NULL;

    double next_c = INFINITY;
    for (char *end; trips; trips = end) {
        double trip_c = strtod(trips, &end);
        if (end == trips)
            break;
        if (trip_c > temp_c && trip_c < next_c)
            next_c = trip_c;
    }
    return next_c;
}
