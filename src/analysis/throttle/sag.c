/* The governor also lowers the clock of a hot board, when its load ends. But it goes straight to the idle
 * clock, and the temperature falls within seconds; under throttling the temperature holds. */
#include "analysis/throttle/sag.h"

enum { HOLD_MS = 10000, WARMING_MS = 2000 };

#define SAG_SHARE 0.98
#define DEEP_SHARE 0.7
#define FULL_LOAD_PERCENT 80.0
/* How far the temperature may fall under throttling: at the limit, near it, and after a deep drop short of
 * it. */
#define HOLD_AT_LIMIT_C 3.0
#define HOLD_C 2.0
#define HOLD_UNLIKELY_C 0.7

static bool temperature_holds(const struct sag *sag, const struct readings *readings)
{
    double limit_c = readings->setting.throttle_c, fall_c = sag->suspicion.temp_c - readings->now.temp_c;
    if (readings->now.temp_c >= limit_c)
        return fall_c <= HOLD_AT_LIMIT_C;
    return fall_c <= (sag->began_deep && sag->suspicion.temp_c < limit_c ? HOLD_UNLIKELY_C : HOLD_C);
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
    if (!temperature_holds(sag, readings))
        return ANSWER_NO;
    if (mild && sag->was_mild && !readings->has_cpu_load)
        return ANSWER_YES;
    if (at_limit && suspicion->low_ms >= WARMING_MS && now->temp_c > suspicion->temp_c &&
        !readings->has_cpu_load)
        return ANSWER_YES;
    if (now->t_ms - suspicion->t_ms < HOLD_MS)
        return ANSWER_UNKNOWN;
    /* Under a partial load the governor moves the clock too, but does not keep it down. */
    if (now->load_percent < FULL_LOAD_PERCENT)
        return suspicion->low_ms >= HOLD_MS && at_limit ? ANSWER_YES : ANSWER_NO;
    return repeated || at_limit ? ANSWER_YES : ANSWER_NO;
}

static void follow_suspicion(struct sag *sag, struct readings *readings, bool low, bool mild)
{
    struct moment *now = &readings->now;
    struct suspicion *suspicion = &sag->suspicion;
    if (low && !suspicion->open) {
        /* Throttling that goes on and off need not prove itself each time. */
        bool again = sag->ever && now->t_ms - sag->proven_ms <= HOLD_MS;
        *suspicion = (struct suspicion){true, again, now->t_ms, .low_samples = 1, .temp_c = now->temp_c};
        sag->began_deep = !mild;
    } else if (suspicion->open && !suspicion->proven) {
        suspicion->low_ms += sag->was_low ? readings->span_ms : 0;
        suspicion->low_samples += low;
        enum answer answer = weigh(sag, readings, mild);
        suspicion->proven = answer == ANSWER_YES;
        suspicion->open = answer != ANSWER_NO;
        now->brief[CAUSE_HEAT] |= suspicion->proven && !low;
    }
}

/* Short of the limit, with an idle clock in the log and nothing else to show a load, it is the governor. */
static bool may_be_idle(const struct stretches *stretches, const struct readings *readings)
{
    const struct activity *activity = &stretches->activity;
    return !stretches->told && !readings->has_cpu_load && !activity->stepped &&
           activity_idles_warm(activity, readings);
}

void sag_take(struct sag *sag, const struct stretches *stretches, const struct model *model,
              struct readings *readings)
{
    struct moment *now = &readings->now;
    struct suspicion *suspicion = &sag->suspicion;
    /* A processor that lowers its boost as it warms is not throttling. Off a PC, a known limit tells. */
    const struct setting *setting = &readings->setting;
    if (readings_of_pc(readings) || (setting->clock_is_request && setting->throttle_assumed) ||
        setting->clock_is_timed)
        return;
    if (!(plain_number(model, ROLE_SOC_CLOCK) > 0) || isnan(now->temp_c))
        return;

    bool loaded = stretches->told ? !readings->has_cpu_load || stretches->busy != ANSWER_NO
                                  : stretches->judging && stretches->busy == ANSWER_YES;
    bool low = loaded && readings_hot(readings) && now->clock_mhz < SAG_SHARE * readings->top_mhz &&
               now->throttled[CAUSE_UNDERVOLTAGE] != ANSWER_YES && !may_be_idle(stretches, readings);
    bool deep = now->clock_mhz < DEEP_SHARE * readings->top_mhz;
    bool mild =
        low && !activity_at_floor(&stretches->activity, readings) &&
        (!deep || (suspicion->low_samples > 0 && activity_governor_seen(&stretches->activity, readings)));

    if (!loaded || (suspicion->proven && !(low && sag->was_low)))
        *suspicion = (struct suspicion){0};
    follow_suspicion(sag, readings, low, mild);
    sag->was_low = low;
    sag->was_mild = mild;
    if (suspicion->proven) {
        sag->ever = true;
        sag->proven_ms = now->t_ms;
    }

    /* A clock from cpufreq can show a sag, but cannot rule one out. */
    if (suspicion->proven && low)
        now->throttled[CAUSE_HEAT] = ANSWER_YES;
    else if (!setting->clock_is_request || sag->ever)
        now->throttled[CAUSE_HEAT] = ANSWER_NO;
}
