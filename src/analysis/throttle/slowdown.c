/* Each core is held against its own baseline, since cores differ. */
#include "analysis/throttle/slowdown.h"

#include <stdlib.h>

enum {
    TURBO_MS = 5000,     /* the first moments are left out */
    BASELINE_MS = 10000, /* and those up to here give the baseline */
    LASTING_MS = 15000,
    SILENCE_MS = 3000, /* a core that gives no clock for longer has stopped burning */
};

/* Neighbours on a shared host move a virtual machine's clock by several percent. */
#define FALL_SHARE 0.88

struct core {
    bool timed;
    int64_t since_ms, heard_ms, low_since_ms;
    double sum_mhz, count;
};

void slowdown_free(struct slowdown *slowdown)
{
    free(slowdown->cores);
}

void slowdown_follow_load(struct slowdown *slowdown, bool loaded)
{
    if (!loaded || !slowdown->suspicion.proven)
        for (size_t i = 0; i < slowdown->core_count; i++)
            slowdown->cores[i].timed = false;
}

/* Returns since when the core has been low, or TIME_UNKNOWN. */
static int64_t take_core(struct slowdown *slowdown, struct core *core, double mhz, int64_t t_ms)
{
    if (isnan(mhz)) {
        core->timed = core->timed && t_ms - core->heard_ms <= SILENCE_MS;
        return core->timed ? core->low_since_ms : TIME_UNKNOWN;
    }
    if (!core->timed)
        *core = (struct core){true, t_ms, t_ms, TIME_UNKNOWN};
    core->heard_ms = t_ms;
    int64_t age_ms = t_ms - core->since_ms;
    slowdown->learning |= age_ms <= BASELINE_MS || core->count == 0;
    if (age_ms < TURBO_MS)
        return TIME_UNKNOWN;
    if (age_ms <= BASELINE_MS || core->count == 0) {
        core->sum_mhz += mhz;
        core->count++;
        return TIME_UNKNOWN;
    }
    slowdown->full_mhz = fmax(slowdown->full_mhz, core->sum_mhz / core->count);
    if (age_ms - BASELINE_MS > slowdown->steady_ms)
        slowdown->steady_ms = age_ms - BASELINE_MS;
    if (mhz * core->count >= FALL_SHARE * core->sum_mhz)
        core->low_since_ms = TIME_UNKNOWN;
    else if (core->low_since_ms == TIME_UNKNOWN)
        core->low_since_ms = t_ms;
    return core->low_since_ms;
}

/* `since_ms` is INT64_MAX while no core is low. */
static void follow_fall(struct suspicion *suspicion, int64_t since_ms, const struct moment *now)
{
    if (since_ms == INT64_MAX)
        *suspicion = (struct suspicion){0};
    else if (!suspicion->open)
        *suspicion = (struct suspicion){true, .temp_c = now->temp_c};
    if (suspicion->open && !suspicion->proven) {
        suspicion->t_ms = since_ms;
        suspicion->low_ms = now->t_ms - since_ms;
        suspicion->proven = suspicion->low_ms >= LASTING_MS;
    }
}

void slowdown_take(struct slowdown *slowdown, const struct model *model, struct readings *readings)
{
    const struct series_list *clocks = &readings->burn_clocks;
    struct moment *now = &readings->now;
    if (!clocks->count)
        return;
    while (slowdown->core_count < clocks->count) {
        slowdown->cores = must_resize(slowdown->cores, slowdown->core_count + 1, sizeof *slowdown->cores);
        slowdown->cores[slowdown->core_count++] = (struct core){0};
    }

    slowdown->learning = false;
    bool explained = moment_troubled(now);
    int64_t since_ms = INT64_MAX;
    double fastest_mhz = NAN;
    for (size_t i = 0; i < clocks->count; i++) {
        double mhz = number_at(model, clocks->indexes[i]);
        int64_t low_since_ms = take_core(slowdown, &slowdown->cores[i], mhz, now->t_ms);
        if (explained)
            slowdown->cores[i].low_since_ms = TIME_UNKNOWN;
        else if (low_since_ms != TIME_UNKNOWN && low_since_ms < since_ms)
            since_ms = low_since_ms;
        fastest_mhz = higher(fastest_mhz, mhz);
    }
    if (!isnan(fastest_mhz))
        slowdown->below_request = fastest_mhz < FALL_SHARE * plain_number(model, ROLE_SOC_CLOCK_REQUESTED);

    if (slowdown->full_mhz > 0 &&
        (readings->setting.clock_is_timed || !value_known(plain_value(model, ROLE_SOC_CLOCK))))
        readings->timed_full_mhz = slowdown->full_mhz;

    bool was_proven = slowdown->suspicion.proven;
    follow_fall(&slowdown->suspicion, since_ms, now);
    if (slowdown->suspicion.proven)
        now->throttled[CAUSE_UNKNOWN] = ANSWER_YES;
    else if (was_proven || (!isnan(fastest_mhz) && slowdown_ruled_out(slowdown)))
        now->throttled[CAUSE_UNKNOWN] = ANSWER_NO;
}

bool slowdown_ruled_out(const struct slowdown *slowdown)
{
    return slowdown->steady_ms >= LASTING_MS && !slowdown->below_request;
}
