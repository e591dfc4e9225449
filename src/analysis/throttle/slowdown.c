#include "analysis/throttle/slowdown.h"

#include <stdlib.h>

enum {
    /* Each second at full speed forgives this part of a second. So dips add up once they fill 5 % of the
     * time, and a governor's rare stumbles never do. */
    FORGIVENESS = 20,
};

#define CAP_STEP_SHARE 0.98

struct cap {
    int index;
    double free_mhz; /* before the load, or the highest since */
    int64_t fell_ms; /* TIME_UNKNOWN unless it has just fallen */
    double fell_to_mhz;
    bool down;
};

void slowdown_free(struct slowdown *slowdown)
{
    free(slowdown->caps);
}

void slowdown_follow_series(struct slowdown *slowdown, const struct model *model)
{
    int index = (int)model->series_count - 1;
    if (model->series[index].role != ROLE_CLUSTER_CLOCK_CAP)
        return;
    slowdown->caps = must_resize(slowdown->caps, slowdown->cap_count + 1, sizeof *slowdown->caps);
    slowdown->caps[slowdown->cap_count++] = (struct cap){index, NAN, TIME_UNKNOWN};
}

/* A cooling device lowers the cap too, and its flag may be read a sample later. Returns whether it is down.
 */
static bool take_cap(struct cap *cap, const struct model *model, const struct moment *now,
                     struct incident *capped)
{
    bool confirmed = cap->fell_ms != TIME_UNKNOWN && !moment_troubled(now);
    if (confirmed) {
        const char *cluster = model->series[cap->index].instance;
        incident_note(capped, 1, cap->fell_ms, cluster,
                      "the kernel capped the clock of CPU %s's cluster at %.0f of %.0f MHz under load",
                      cluster, cap->fell_to_mhz, cap->free_mhz);
    }
    cap->fell_ms = TIME_UNKNOWN;

    double mhz = number_at(model, cap->index);
    if (!(mhz > 0))
        return false;
    cap->free_mhz = now->loaded ? higher(cap->free_mhz, mhz) : mhz;
    bool down = mhz < CAP_STEP_SHARE * cap->free_mhz;
    if (down && !cap->down && !moment_troubled(now)) {
        cap->fell_ms = now->t_ms;
        cap->fell_to_mhz = mhz;
    }
    cap->down = down;
    return confirmed;
}

static void follow_debt(struct pace *pace, const struct gauge *gauge, const struct readings *readings,
                        int64_t weight_ms)
{
    const struct moment *now = &readings->now;
    if (moment_troubled(now)) {
        pace->debt_ms = 0;
    } else if (pace->low) {
        if (!pace->debt_samples++) {
            pace->debt_since_ms = now->t_ms;
            pace->debt_temp_c = now->temp_c;
        }
        pace->debt_ms += weight_ms < LONGEST_SAMPLE_MS ? weight_ms : LONGEST_SAMPLE_MS;
    } else if (pace->debt_ms < LASTING_MS && now->loaded && gauge->mhz >= HELD_SHARE * gauge->target_mhz) {
        pace->debt_ms -= readings->read_ms / FORGIVENESS;
    }
    if (pace->debt_ms <= 0)
        pace->debt_ms = pace->debt_samples = 0;
}

static struct suspicion suspicion_of(const struct pace *pace, int64_t low_ms)
{
    return (struct suspicion){true, true, pace->debt_since_ms, low_ms, .temp_c = pace->debt_temp_c};
}

void slowdown_take(struct slowdown *slowdown, struct speed *speed, const struct model *model,
                   struct readings *readings, struct incident *capped)
{
    struct moment *now = &readings->now;
    bool cap_arrived = false;
    slowdown->gathering = false;
    for (size_t i = 0; i < slowdown->cap_count; i++)
        cap_arrived |= take_cap(&slowdown->caps[i], model, now, capped);

    bool was_slowed = slowdown->suspicion.proven, explained = moment_troubled(now);
    bool slowed = false, passed = false, read = false;
    for (size_t i = 0; i < speed->gauges.count; i++) {
        struct gauge *gauge = &speed->gauges.items[i];
        struct pace *pace = &gauge->pace;
        follow_debt(pace, gauge, readings, speed->weight_ms);
        slowdown->gathering |= pace->low && pace->debt_ms && pace->debt_ms <= 2 * LASTING_MS;
        slowdown->gathering |= now->loaded && pace->held_ms && pace->held_ms < LONGEST_SAMPLE_MS;
        read |= !isnan(gauge->mhz);
        slowdown->ruled_out |= pace->held_ms >= LASTING_MS && gauge->kind != GAUGE_REQUESTED;
        /* A clock that has never been right was not slowed: see `never_full`. */
        if (!pace->reached || !pace->debt_ms ||
            !(pace->debt_ms >= LASTING_MS || (cap_arrived && pace->low) || pace->slowed))
            continue;
        if (!was_slowed && !slowed && !passed)
            slowdown->suspicion = suspicion_of(pace, pace->debt_ms - (pace->low ? readings->read_ms : 0));
        bool silent = (isnan(gauge->mhz) || !readings->pulse.risen) && now->loaded;
        passed |= !pace->slowed && !pace->low;
        pace->slowed = pace->low || (pace->slowed && silent);
        slowed |= pace->slowed;
        if (!pace->slowed)
            pace->debt_ms = pace->debt_samples = 0;
    }
    if (slowdown->suspicion.low_ms < 0)
        slowdown->suspicion.low_ms = 0;

    slowdown->suspicion.proven = slowed;
    now->brief[CAUSE_UNKNOWN] = passed && !slowed && !was_slowed;
    if (slowed)
        now->throttled[CAUSE_UNKNOWN] = ANSWER_YES;
    else if (was_slowed || (read && slowdown->ruled_out && !explained))
        now->throttled[CAUSE_UNKNOWN] = ANSWER_NO;
}

struct suspicion slowdown_of_short_load(const struct speed *speed)
{
    for (size_t i = 0; i < speed->gauges.count; i++) {
        const struct gauge *gauge = &speed->gauges.items[i];
        if (gauge->pace.reached && gauge->pace.debt_samples > 1 && speed_mostly_low(speed, gauge))
            return suspicion_of(&gauge->pace, gauge->pace.low_ms);
    }
    return (struct suspicion){0};
}
