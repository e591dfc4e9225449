/* The governor also lowers the clock of a hot board, when its load ends. But it goes straight to the idle
 * clock, and the temperature falls within seconds; under throttling the temperature holds. */
#include "analysis/inference.h"

enum { HOLD_MS = 10000 };

#define SAG_SHARE 0.98
#define DEEP_SHARE 0.7
#define FULL_LOAD_PERCENT 80.0
#define HOLD_C 2.0

static bool temperature_holds(const struct suspicion *suspicion, const struct readings *readings)
{
    double temp_c = readings->now.temp_c;
    return suspicion->temp_c - temp_c <= (temp_c >= readings->setting.throttle_c ? 2 * HOLD_C : HOLD_C);
}

/* For the samples after the first low one. */
static enum answer weigh(const struct sag *sag, const struct readings *readings, bool mild)
{
    const struct suspicion *suspicion = &sag->suspicion;
    const struct moment *now = &readings->now;
    bool at_limit = suspicion->temp_c >= readings->setting.throttle_c;
    bool repeated = suspicion->low_samples > 1;

    if (now->load_percent >= FULL_LOAD_PERCENT && (repeated || at_limit))
        return ANSWER_YES;
    if (!temperature_holds(suspicion, readings))
        return ANSWER_NO;
    if (mild && sag->was_mild && !readings->has_cpu_load)
        return ANSWER_YES;
    if (now->t_ms - suspicion->t_ms < HOLD_MS)
        return ANSWER_UNKNOWN;
    /* Under a partial load the governor moves the clock too, but does not keep it down. */
    if (now->load_percent < FULL_LOAD_PERCENT)
        return suspicion->low_ms >= HOLD_MS && at_limit ? ANSWER_YES : ANSWER_NO;
    return repeated || at_limit ? ANSWER_YES : ANSWER_NO;
}

void sag_take(struct sag *sag, const struct loading *loading, const struct model *model,
              struct readings *readings)
{
    struct moment *now = &readings->now;
    struct suspicion *suspicion = &sag->suspicion;
    /* A processor that lowers its boost as it warms is not throttling, unless its limit is known. */
    const struct setting *setting = &readings->setting;
    if ((setting->clock_is_request && setting->throttle_assumed) || setting->clock_is_timed)
        return;
    if (!(plain_number(model, ROLE_SOC_CLOCK) > 0) || isnan(now->temp_c))
        return;

    bool loaded = loading->told ? !readings->has_cpu_load || loading->busy != ANSWER_NO
                                : loading->judging && loading->busy == ANSWER_YES;
    bool low = loaded && readings_hot(readings) && now->clock_mhz < SAG_SHARE * readings->top_mhz &&
               now->throttled[CAUSE_UNDERVOLTAGE] != ANSWER_YES;
    bool deep = now->clock_mhz < DEEP_SHARE * readings->top_mhz;
    bool mild =
        low && !activity_at_floor(&loading->activity, readings) &&
        (!deep || (suspicion->low_samples > 0 && activity_governor_seen(&loading->activity, readings)));

    if (!loaded || (suspicion->proven && !low))
        *suspicion = (struct suspicion){0};
    if (low && !suspicion->open) {
        *suspicion = (struct suspicion){true, .t_ms = now->t_ms, .low_samples = 1, .temp_c = now->temp_c};
    } else if (suspicion->open && !suspicion->proven) {
        suspicion->low_ms += sag->was_low ? readings->span_ms : 0;
        suspicion->low_samples += low;
        enum answer answer = weigh(sag, readings, mild);
        suspicion->proven = answer == ANSWER_YES;
        suspicion->open = answer != ANSWER_NO;
        now->brief[CAUSE_HEAT] |= suspicion->proven && !low;
    }
    sag->was_low = low;
    sag->was_mild = mild;

    /* A clock from cpufreq can show a sag, but cannot rule one out. */
    if (suspicion->proven && low)
        now->throttled[CAUSE_HEAT] = ANSWER_YES;
    else if (!readings->setting.clock_is_request || sag->ever)
        now->throttled[CAUSE_HEAT] = ANSWER_NO;
    sag->ever |= suspicion->proven;
}
