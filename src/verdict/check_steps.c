/* Holds each step of a plan to what a test of its own would need, so that long steps cannot hide a short one.
 */
#include "verdict/checks.h"

static struct ruling doubt_of_load(const struct load_step *step)
{
    if (!step->ran)
        return ruling_of(VERDICT_UNKNOWN, "its load ended as soon as it began");
    double idle = load_idle_share(step->workers_time, step->others_time);
    if (idle > 0)
        return ruling_of(VERDICT_UNKNOWN, "the load left its CPUs idle for %.0f %% of its time", 100 * idle);
    return (struct ruling){.result = VERDICT_PASS};
}

struct ruling check_pulse_ends(struct clock_time time)
{
    if ((double)time.low_pulse_ms <= (1 - NEARLY_ALL) * (double)time.watched_ms)
        return (struct ruling){.result = VERDICT_PASS};
    return ruling_of(
        VERDICT_UNKNOWN, "the clock was low at the end of %.0f %% of the pulses%s",
        100 * (double)time.low_pulse_ms / (double)time.watched_ms,
        time.low_ms ? "" : ", which are too short to tell a slow board from its governor: try pulses of 2 s");
}

static struct ruling doubt_of_dips(const struct load_step *step)
{
    char time[DURATION_TEXT];
    if (!load_step_lost_speed(step))
        return (struct ruling){.result = VERDICT_PASS};
    return ruling_of(VERDICT_UNKNOWN, "the clock was low for %s, down to %.0f MHz: " TOO_BRIEF_TO_FAIL,
                     duration_words(time, (double)step->clock_time.low_ms / 1000), step->lowest_clock_mhz);
}

static struct ruling doubt_of_speed(const struct load_step *step, bool flags_clear)
{
    struct clock_time time = step->clock_time;
    double watched_ms = (double)time.watched_ms;
    if (!step->meant_for_cpus)
        return (struct ruling){.result = VERDICT_PASS};
    if (!time.watched_ms || (isnan(step->mean_clock_mhz) && step->workers && !time.low_pulse_ms))
        return ruling_of(VERDICT_UNKNOWN, "no reading shows the clock under its load");
    double read_ms = (double)(flags_clear ? time.clocked_ms : time.measured_ms);
    if (read_ms < NEARLY_ALL * watched_ms)
        return ruling_of(VERDICT_UNKNOWN, "the clock could be read for only %.0f %% of the load",
                         floor(100 * read_ms / watched_ms));
    if (2 * time.low_ms > time.watched_ms)
        return ruling_of(VERDICT_UNKNOWN, "the clock was low for most of its short load, down to %.0f MHz",
                         step->lowest_clock_mhz);
    return check_pulse_ends(time);
}

static struct ruling in_step(const struct load_step *step, struct ruling doubt)
{
    if (!step->name[0])
        return ruling_of(doubt.result, "under %s x%d, %s", step->loads, step->workers, doubt.evidence);
    return ruling_of(doubt.result, "in the step \"%s\", %s", step->name, doubt.evidence);
}

struct ruling check_steps_loaded(const struct model *model, const struct summary *summary)
{
    double planned = model_fact_number(model, FACT_PLAN_STEPS, NULL);
    if ((double)summary->plan_steps < planned)
        return ruling_of(VERDICT_UNKNOWN, "the record shows only %lld of the plan's %.0f steps",
                         (long long)summary->plan_steps, planned);
    for (size_t i = 0; summary->planned && i < summary->step_count; i++) {
        struct ruling doubt = doubt_of_load(&summary->steps[i]);
        if (doubt.result != VERDICT_PASS)
            return in_step(&summary->steps[i], doubt);
    }
    return (struct ruling){.result = VERDICT_PASS};
}

struct ruling check_steps_speed(const struct summary *summary, bool flags_clear)
{
    for (size_t i = 0; summary->planned && i < summary->step_count; i++) {
        struct ruling doubt = doubt_of_speed(&summary->steps[i], flags_clear);
        if (doubt.result != VERDICT_PASS)
            return in_step(&summary->steps[i], doubt);
    }
    return (struct ruling){.result = VERDICT_PASS};
}

struct ruling check_steps_dips(const struct summary *summary)
{
    for (size_t i = 0; i < summary->step_count; i++) {
        struct ruling doubt = doubt_of_dips(&summary->steps[i]);
        if (doubt.result != VERDICT_PASS)
            return in_step(&summary->steps[i], doubt);
    }
    return (struct ruling){.result = VERDICT_PASS};
}
