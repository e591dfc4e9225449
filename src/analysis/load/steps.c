#include "analysis/load/steps.h"

#include <string.h>

/* Loads that start or stop together do so a moment apart, which is no step. */
#define SHORTEST_STEP_S 0.2

void steps_follow(struct steps *steps, const struct model *model, int64_t t_ms)
{
    int workers = 0;
    for (size_t i = 0; i < model->load_count; i++)
        if (model->loads[i].workers > workers)
            workers = model->loads[i].workers;

    if (steps->open) {
        struct load_step *last = &steps->items[steps->count - 1];
        if (last->workers == workers)
            return;
        last->seconds = seconds_of(t_ms - steps->since_ms);
        if (last->seconds < SHORTEST_STEP_S && !last->throttled)
            steps->count--;
    }
    steps->open = workers > 0;
    if (!steps->open)
        return;
    if (steps->count == MAX_LOAD_STEPS)
        memmove(steps->items, steps->items + 1, --steps->count * sizeof *steps->items);
    steps->items[steps->count++] = (struct load_step){workers, 0, NAN, NAN, false};
    steps->since_ms = t_ms;
}

void steps_take(struct steps *steps, const struct moment *now)
{
    if (!steps->open)
        return;
    struct load_step *step = &steps->items[steps->count - 1];
    step->seconds = seconds_of(now->t_ms - steps->since_ms);
    step->peak_temp_c = higher(step->peak_temp_c, now->temp_c);
    if (!isnan(now->temp_c))
        step->end_temp_c = now->temp_c;
    step->throttled |= moment_troubled(now);
}
