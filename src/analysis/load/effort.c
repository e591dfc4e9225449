#include "analysis/load/effort.h"

#include <string.h>

#include "base/text.h"

enum {
    INFERRED_RAMP_MS = 5000, /* an importer knows a load's start only roughly */
    EARLY_MS = 250,
};

#define WORKING_SHARE 0.75    /* of a CPU for each worker */
#define COMMAND_SHARE 0.5     /* of one CPU */
#define LEAST_PULSE_SHARE 0.2 /* of a reading's time: with less, its CPU load is mostly noise */

void effort_init(struct effort *effort)
{
    *effort = (struct effort){.tally = {.ended_after_s = NAN}, .awake_ms = INT64_MIN};
}

/* Outside a review, "network" can only be a load of the user's. */
static bool waits_for_device(const struct model *model, const char *load)
{
    return text_is(load, "disk") || (text_is(load, "network") && model_fact(model, FACT_RUN_REVIEW, NULL));
}

static void follow_loads(struct effort *effort, const struct model *model, int64_t t_ms)
{
    bool inferred = model_load(model, "inferred");
    effort->workers = 0;
    effort->other = false;
    for (size_t i = 0; i < model->load_count && !inferred; i++) {
        const struct running_load *load = &model->loads[i];
        if (load->workers > effort->workers)
            effort->workers = load->workers;
        effort->other |= !load->workers && !waits_for_device(model, load->name);
    }
    effort->tally.meant_for_cpus |= effort->workers || effort->other || inferred;
    effort->awake_ms = t_ms + (inferred ? INFERRED_RAMP_MS : GOVERNOR_RAMP_MS);
}

/* Its load is named after its program, or "command" if another load has that name. */
static bool is_the_command(const struct model *model, const char *name)
{
    const char *command = model_fact(model, FACT_RUN_COMMAND, NULL);
    return command && (strstr(command, name) || text_is(name, "command"));
}

static void end_phase(struct effort *effort, const struct model *model, int64_t t_ms, bool command_ended)
{
    const struct phase *phase = &model->phase;
    bool early = t_ms < phase->since_ms + phase->length_ms - EARLY_MS;
    if (early && !command_ended && !effort->settled && isnan(effort->tally.ended_after_s)) {
        effort->tally.ended_after_s = seconds_of(t_ms - phase->since_ms);
        effort->tally.asked_s = effort->may_settle ? NAN : seconds_of(phase->length_ms);
    }
    effort->phase_loads = 0;
}

void effort_follow(struct effort *effort, const struct model *model, const struct event *event)
{
    if (event->kind == EVENT_PHASE) {
        effort->phase_loads = text_is(event->subject, "load") ? model->load_count : 0;
        /* The format tells such a phase from one of a fixed length by its words alone. */
        effort->may_settle = effort->phase_loads && strstr(event->text, "until it settles");
        effort->settled = false;
    } else if (event_changes_loads(event)) {
        follow_loads(effort, model, event->t_ms);
        if (model->load_count < effort->phase_loads)
            end_phase(effort, model, event->t_ms, is_the_command(model, event->subject));
    } else if (event->kind == EVENT_END && effort->phase_loads) {
        end_phase(effort, model, event->t_ms, false);
    }
}

int effort_cpus(const struct effort *effort, const struct readings *readings)
{
    const struct setting *setting = &readings->setting;
    int cpus = setting->chosen_cpus ? setting->chosen_cpus : setting->cpus;
    return effort->workers < cpus ? effort->workers : cpus;
}

void effort_take(struct effort *effort, const struct readings *readings)
{
    double percent = readings->now.load_percent;
    double share = readings->pulse.share;
    effort->latest = (struct busy_time){0};
    if (share < LEAST_PULSE_SHARE)
        return;
    double wanted = effort->workers ? WORKING_SHARE * effort_cpus(effort, readings) : COMMAND_SHARE;
    bool idle = percent * readings->setting.cpus < 100 * wanted * share;
    effort->working = effort->workers && !idle;
    /* Until the ramp is over, a reading still holds some of the time before the load. */
    if ((!effort->workers && !effort->other) || isnan(percent) ||
        (idle && readings->now.t_ms < effort->awake_ms))
        return;
    struct busy_time *time = effort->workers ? &effort->tally.workers : &effort->tally.others;
    *(idle ? &effort->latest.idle_s : &effort->latest.busy_s) = seconds_of(readings->read_ms) * share;
    time->idle_s += effort->latest.idle_s;
    time->busy_s += effort->latest.busy_s;
}
