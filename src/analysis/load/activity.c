#include "analysis/load/activity.h"

enum { REST_MEMORY_MS = 10000 };

#define LOAD_STEP_C 1.5 /* a die is this much warmer within seconds of a load's start */
#define IDLE_SHARE 0.65 /* every Pi since the 3B idles below this share of its full speed */
#define LOAD_END_C 3.0
#define PEAK_FADE_C_PER_MS (1.0 / 60000)

void activity_init(struct activity *activity)
{
    *activity = (struct activity){NAN, NAN, NAN};
}

void activity_rest(struct activity *activity)
{
    activity->rest_c = NAN;
}

int64_t activity_patience_ms(const struct readings *readings)
{
    return readings->has_cpu_load ? 5000 : 10000;
}

bool activity_governor_seen(const struct activity *activity, const struct readings *readings)
{
    return activity->floor_mhz < 0.8 * readings->top_mhz;
}

bool activity_at_floor(const struct activity *activity, const struct readings *readings)
{
    return activity_governor_seen(activity, readings) && readings->now.clock_mhz < 1.05 * activity->floor_mhz;
}

bool activity_idles_warm(const struct activity *activity, const struct readings *readings)
{
    return activity->floor_mhz < IDLE_SHARE * readings->top_mhz &&
           readings->now.temp_c < readings->setting.throttle_c - 1;
}

static bool looks_started(struct activity *activity, const struct readings *readings)
{
    const struct moment *now = &readings->now;
    bool held_down = now->throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES;
    bool hot = (readings_hot(readings) && !activity_idles_warm(activity, readings)) ||
               now->throttled[CAUSE_HEAT] == ANSWER_YES;
    bool stepped = now->temp_c >= activity->rest_c + LOAD_STEP_C;

    activity->peak_c = now->temp_c;
    activity->stepped = stepped;
    activity->crept = !stepped && !activity_governor_seen(activity, readings);
    if (isnan(now->clock_mhz) ? stepped
                              : (stepped || hot) && (held_down || !activity_at_floor(activity, readings)))
        return true;
    double share = (double)readings->span_ms / (double)(readings->span_ms + REST_MEMORY_MS);
    if (isnan(activity->rest_c))
        activity->rest_c = now->temp_c;
    else
        activity->rest_c += share * (now->temp_c - activity->rest_c);
    return false;
}

/* Throttling can hold the clock at the idle floor, but then the temperature holds too. */
static bool looks_ongoing(struct activity *activity, const struct readings *readings)
{
    const struct moment *now = &readings->now;
    double rise_c = activity->peak_c - activity->rest_c;
    double fall_c = activity->peak_c - now->temp_c;
    bool explained = readings_hot(readings) || moment_throttled(now);

    activity->peak_c = higher(activity->peak_c - PEAK_FADE_C_PER_MS * (double)readings->span_ms, now->temp_c);
    if (activity_at_floor(activity, readings) || now->clock_mhz < 0.7 * readings->top_mhz)
        return explained && fall_c < LOAD_END_C;
    /* Where a governor keeps the clock up, a lesser fall is more likely a fan's doing. */
    if (activity_governor_seen(activity, readings) && !isnan(now->clock_mhz))
        return fall_c < higher(LOAD_END_C, rise_c / 3);
    return fall_c < higher(LOAD_END_C, rise_c / 5) && !(now->temp_c < activity->rest_c + LOAD_STEP_C / 2);
}

enum answer activity_judge(struct activity *activity, const struct readings *readings, bool loaded)
{
    const struct moment *now = &readings->now;
    if (now->temp_c < readings->setting.throttle_c - 2 && !moment_throttled(now))
        activity->floor_mhz = lower(activity->floor_mhz, now->clock_mhz);

    if (readings->has_cpu_load) {
        if (isnan(now->load_percent))
            return ANSWER_UNKNOWN;
        return now->load_percent >= readings->setting.busy_percent ? ANSWER_YES : ANSWER_NO;
    }
    if (isnan(now->temp_c) || !readings->setting.foreign)
        return ANSWER_UNKNOWN;
    bool busy = loaded ? looks_ongoing(activity, readings) : looks_started(activity, readings);
    return busy ? ANSWER_YES : ANSWER_NO;
}
