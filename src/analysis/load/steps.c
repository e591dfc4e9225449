#include "analysis/load/steps.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Loads that start or stop together do so a moment apart, which is no step. */
#define SHORTEST_STEP_S 0.2

/* Beyond these the oldest gives way. A plan that loses one cannot pass. */
enum { MAX_WORKER_STEPS = 64, MAX_PLANNED_STEPS = 2048 };

void steps_free(struct steps *steps)
{
    free(steps->items);
    free(steps->dips);
}

static struct load_step *add_step(struct steps *steps, int64_t t_ms)
{
    steps->items = must_resize(steps->items, steps->count + 1, sizeof *steps->items);
    if (steps->count >= (steps->planned ? MAX_PLANNED_STEPS : MAX_WORKER_STEPS)) {
        memmove(steps->items, steps->items + 1, --steps->count * sizeof *steps->items);
        steps->plan_steps = 0;
    }
    struct load_step *step = &steps->items[steps->count++];
    *step = (struct load_step){0};
    step->peak_temp_c = step->end_temp_c = step->mean_clock_mhz = step->lowest_clock_mhz = NAN;
    step->mean_watts = step->peak_watts = step->lowest_input_v = NAN;
    steps->since_ms = t_ms;
    steps->clock = steps->watts = (struct weighted_sum){0};
    steps->dips_count = 0;
    return step;
}

static int most_workers(const struct model *model)
{
    int workers = 0;
    for (size_t i = 0; i < model->load_count; i++)
        if (model->loads[i].workers > workers)
            workers = model->loads[i].workers;
    return workers;
}

static void describe(struct load_step *step, const struct model *model)
{
    step->workers = most_workers(model);
    step->loads[0] = '\0';
    for (size_t i = 0; i < model->load_count; i++)
        text_append(step->loads, sizeof step->loads, "%s%s", i ? "," : "", model->loads[i].name);
    text_clean(step->loads);
    text_clean(text_copy(step->cpus, sizeof step->cpus, fact_or(model, FACT_RUN_CPUS, NULL, "")));
    step->pulse_s = model_fact_number(model, FACT_RUN_PULSE_MS, NULL) / 1000;
}

static void follow_workers(struct steps *steps, const struct model *model, int64_t t_ms)
{
    int workers = most_workers(model);
    if (steps->open && steps->items) {
        struct load_step *last = &steps->items[steps->count - 1];
        if (last->workers == workers)
            return;
        last->seconds = seconds_of(t_ms - steps->since_ms);
        if (last->seconds < SHORTEST_STEP_S && !last->throttled)
            steps->count--;
    }
    steps->open = workers > 0;
    if (steps->open)
        describe(add_step(steps, t_ms), model);
}

/* A plan's step lasts from its first load's start to its last load's end. */
static void follow_planned_load(struct steps *steps, const struct model *model, const struct event *event)
{
    struct load_step *step = &steps->items[steps->count - 1];
    if (event->kind == EVENT_LOAD_START && !step->loads[0])
        steps->since_ms = event->t_ms;
    else if (steps->open)
        step->seconds = seconds_of(event->t_ms - steps->since_ms);
    if (event->kind == EVENT_LOAD_START || event->kind == EVENT_LOAD_CHANGE)
        describe(step, model);
    steps->open = model->load_count > 0;
    char number[VALUE_TEXT];
    text_format(number, sizeof number, "%lld", (long long)model->step.number);
    step->unchecked = model_fact(model, FACT_LOAD_UNCHECKED, number) != NULL;
}

static void begin_planned(struct steps *steps, const struct event *event)
{
    if (!steps->planned)
        steps->count = 0;
    steps->planned = true;
    steps->open = false;
    steps->plan_steps += event->value == steps->plan_steps + 1;
    struct load_step *step = add_step(steps, event->t_ms);
    text_clean(text_copy(step->name, sizeof step->name, event->subject[0] ? event->subject : "?"));
    step->pulse_s = NAN;
}

void steps_follow(struct steps *steps, const struct model *model, const struct event *event)
{
    struct load_step *last = steps->count ? &steps->items[steps->count - 1] : NULL;
    if (last && steps->planned)
        last->stopped_badly |= event->kind == EVENT_CUTOFF || event->kind == EVENT_LOAD_FAILED ||
                               event->kind == EVENT_LOAD_REFUSED;
    if (event->kind == EVENT_STEP)
        begin_planned(steps, event);
    else if (event->kind == EVENT_PHASE && last && text_is(event->subject, "load"))
        last->ran = true;
    else if (event->kind == EVENT_WRONG_RESULT && last && steps->open)
        last->wrong_results = value_add_capped(last->wrong_results, event_count(event));
    else if (event_changes_loads(event) && last && steps->planned)
        follow_planned_load(steps, model, event);
    else if (event_changes_loads(event))
        follow_workers(steps, model, event->t_ms);
}

/* Returns the mean so far. */
static double add_to_mean(struct weighted_sum *mean, double number, double weight)
{
    if (!isnan(number)) {
        mean->sum += number * weight;
        mean->weight += weight;
    }
    return mean->weight > 0 ? mean->sum / mean->weight : NAN;
}

/* Each clock has its own sum, so that the stumbles of many cores do not add up to a loss. */
static void add_dips(struct steps *steps, struct load_step *step, const struct speed *speed)
{
    step->lost_s = 0;
    for (size_t i = 0; i < speed->gauges.count; i++) {
        const struct gauge *gauge = &speed->gauges.items[i];
        if (i == steps->dips_count) {
            steps->dips = must_resize(steps->dips, ++steps->dips_count, sizeof *steps->dips);
            steps->dips[i] = (struct dips){0};
        }
        struct dips *dips = &steps->dips[i];
        if (gauge->pace.low) {
            dips->samples++;
            dips->ms += speed->weight_ms;
            dips->lost_s += seconds_of(speed->weight_ms) * (1 - gauge->mhz / gauge->target_mhz);
        }
        if (!speed_only_stumbled(dips->samples, dips->ms, step->clock_time.watched_ms))
            step->lost_s = higher(step->lost_s, dips->lost_s);
    }
}

void steps_take(struct steps *steps, const struct readings *readings, const struct effort *effort,
                const struct speed *speed)
{
    if (!steps->open)
        return;
    const struct moment *now = &readings->now;
    struct load_step *step = &steps->items[steps->count - 1];
    step->seconds = seconds_of(now->t_ms - steps->since_ms);
    step->peak_temp_c = higher(step->peak_temp_c, now->temp_c);
    if (!isnan(now->temp_c))
        step->end_temp_c = now->temp_c;
    step->throttled |= moment_troubled(now);

    double weight = seconds_of(readings->read_ms);
    step->mean_clock_mhz = add_to_mean(&steps->clock, speed->busy_mhz, weight);
    step->lowest_clock_mhz = lower(step->lowest_clock_mhz, speed->busy_mhz);
    /* A sample at the start holds the readings of the step before. */
    if (now->t_ms >= effort->awake_ms) {
        step->mean_watts = add_to_mean(&steps->watts, readings->pulse.skewed ? NAN : now->watts, weight);
        step->peak_watts = higher(step->peak_watts, now->watts);
    }
    if (now->t_ms > steps->since_ms)
        step->lowest_input_v = lower(step->lowest_input_v, now->input_v);

    step->meant_for_cpus |= effort->workers || effort->other;
    struct busy_time *time = effort->workers ? &step->workers_time : &step->others_time;
    time->busy_s += effort->latest.busy_s;
    time->idle_s += effort->latest.idle_s;
    clock_time_add(&step->clock_time, speed->latest);
    add_dips(steps, step, speed);
}
