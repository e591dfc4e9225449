#include "analysis/load/speed.h"

#include "base/text.h"

enum { LATELY_MS = 20000, STUMBLE_SAMPLES = 2 };

#define STUMBLE_SHARE 0.3 /* of a load's time */

/* From these loads on, every governor asks for the full clock. */
#define BUSY_CPU_PERCENT 90.0
#define BUSY_MACHINE_PERCENT 80.0

#define PULSE_SLACK 0.8 /* workers take a moment to resume */

#define GOVERNOR_DROP_SHARE 0.7

static bool is_busy(const struct gauge *gauge, const struct model *model, const struct readings *readings,
                    const struct stretches *stretches, const struct effort *effort)
{
    const struct moment *now = &readings->now;
    if (effort->working && (gauge->drives_all || effort_cpus(effort, readings) >= readings->setting.cpus))
        return true;
    double percent = gauge_load_percent(gauge, model);
    if (!isnan(percent))
        return percent >=
               BUSY_CPU_PERCENT * (readings->pulse.share < 1 ? PULSE_SLACK * readings->pulse.share : 1);
    if (readings->has_cpu_load)
        return now->load_percent >= BUSY_MACHINE_PERCENT * readings->pulse.share ||
               (effort->working && gauge->kind == GAUGE_TIMED && isnan(now->load_percent));
    if (stretches->ours)
        return effort->working && gauge->kind == GAUGE_TIMED;
    /* With no CPU load to go by, a drop to the idle clock may be the load's end. sag.c weighs those. */
    if (activity_governor_seen(&stretches->activity, readings))
        return moment_throttled(now) || !activity_at_floor(&stretches->activity, readings);
    return moment_throttled(now) || !(gauge->mhz < GOVERNOR_DROP_SHARE * gauge->best_mhz);
}

/* Against its own best, a clock that rises late shows that what came before was slow. */
static void reconsider(struct pace *pace, const struct gauge *gauge, const struct moment *now)
{
    if (pace->held_ms && pace->held_at_mhz >= HELD_SHARE * gauge->target_mhz)
        return;
    if (pace->held_ms >= LASTING_MS && pace->highest_mhz < HELD_SHARE * gauge->target_mhz) {
        pace->low_ms += pace->held_ms;
        pace->debt_since_ms = now->t_ms - pace->held_ms;
        pace->debt_temp_c = NAN;
        pace->debt_ms = pace->held_ms;
        pace->debt_samples = pace->low_samples += 2;
        pace->held_ms = 0;
    }
    pace->held_at_mhz = gauge->target_mhz;
}

static void count(struct pace *pace, double mhz, int64_t weight_ms)
{
    *(pace->low ? &pace->low_ms : &pace->held_ms) += weight_ms;
    pace->low_samples += pace->low;
    double share = (double)weight_ms / (double)(pace->held_ms + pace->low_ms);
    pace->mean_mhz += share * (mhz - pace->mean_mhz);
    pace->lately_mhz += fmin(1, fmax(share, (double)weight_ms / LATELY_MS)) * (mhz - pace->lately_mhz);
    if (!pace->low)
        pace->held_mhz += (double)weight_ms / (double)pace->held_ms * (mhz - pace->held_mhz);
    pace->lowest_mhz = lower(pace->lowest_mhz, mhz);
    pace->highest_mhz = higher(pace->highest_mhz, mhz);
}

/* Of busy clocks, a low one speaks first, then the truest, then the fastest. */
static bool tells_more(const struct gauge *gauge, const struct gauge *other)
{
    static const int truth[] = {[GAUGE_REQUESTED] = 0, [GAUGE_TIMED] = 1, [GAUGE_MEASURED] = 2};
    if (gauge->pace.low != other->pace.low)
        return gauge->pace.low;
    return gauge->kind != other->kind ? truth[gauge->kind] > truth[other->kind] : gauge->mhz > other->mhz;
}

static void follow_silence(struct silence *silence, bool read, int64_t weight_ms)
{
    silence->now_ms =
        read ? 0 : silence->now_ms + (weight_ms < LONGEST_SAMPLE_MS ? weight_ms : LONGEST_SAMPLE_MS);
    if (silence->now_ms > silence->longest_ms)
        silence->longest_ms = silence->now_ms;
}

/* Only the end of a pulse shows the clock, so a sample there stands for all of the pulse before it. */
static int64_t weigh_sample(struct speed *speed, const struct readings *readings, bool on)
{
    int64_t worked_ms = speed->unjudged_ms + (int64_t)((double)readings->read_ms * readings->pulse.share);
    speed->unjudged_ms = on && !readings->pulse.late ? worked_ms : 0;
    int64_t weight_ms = worked_ms > readings->read_ms ? worked_ms : readings->read_ms;
    return weight_ms ? weight_ms : 1;
}

void speed_take(struct speed *speed, const struct model *model, const struct readings *readings,
                const struct stretches *stretches, const struct effort *effort)
{
    gauges_take(&speed->gauges, model, readings);
    bool on = readings->now.loaded && stretches_count_now(stretches), loaded = on && readings->pulse.late;
    bool awake = readings->now.t_ms >= effort->awake_ms;
    int64_t weight_ms = speed->weight_ms = weigh_sample(speed, readings, on);
    bool read[GAUGE_TIMED + 1] = {false}, cluster_unread = false, low = false, low_pulse = false;
    const struct gauge *speaker = NULL;

    for (size_t i = 0; i < speed->gauges.count; i++) {
        struct gauge *gauge = &speed->gauges.items[i];
        struct pace *pace = &gauge->pace;
        bool held = gauge->mhz >= HELD_SHARE * gauge->target_mhz;
        pace->reached |= held;
        pace->low = false;
        if (!loaded)
            continue;
        bool busy = is_busy(gauge, model, readings, stretches, effort);
        if (isnan(gauge->mhz)) {
            cluster_unread |= busy && model->series[gauge->index].role == ROLE_CLUSTER_CLOCK;
            continue;
        }
        read[gauge->kind] = true;
        /* A governor may lower the clock of CPUs that have little to do, and needs a moment to raise it. */
        pace->low = !held && busy && awake && readings->pulse.risen;
        low |= pace->low;
        low_pulse |= !held && busy && awake && readings->setting.pulse_ms > 0;
        if (busy && awake && (held || pace->low) && (!speaker || tells_more(gauge, speaker)))
            speaker = gauge;
        if (busy && awake && gauge->basis == BASIS_BEST)
            reconsider(pace, gauge, &readings->now);
        if (pace->low ||
            (held && (gauge->basis != BASIS_BEST || busy || gauge->mhz >= HELD_SHARE * readings->top_mhz)))
            count(pace, gauge->mhz, weight_ms);
    }

    bool measured = read[GAUGE_TIMED] || (read[GAUGE_MEASURED] && !cluster_unread);
    bool clocked = measured || (read[GAUGE_REQUESTED] && !cluster_unread);
    if (!loaded || !(awake || measured || (clocked && !speed->gauges.timed_are_ours)))
        weight_ms = 0;
    speed->latest = (struct clock_time){weight_ms, clocked ? weight_ms : 0, measured ? weight_ms : 0,
                                        low ? weight_ms : 0, low_pulse ? weight_ms : 0};
    clock_time_add(&speed->time, speed->latest);
    if (weight_ms && (effort->workers || effort->other || !stretches->ours)) {
        follow_silence(&speed->unclocked, clocked, weight_ms);
        follow_silence(&speed->unmeasured, measured, weight_ms);
    }
    speed->busy_mhz = speaker ? speaker->mhz : NAN;
}

bool speed_only_stumbled(int64_t low_samples, int64_t low_ms, int64_t of_ms)
{
    return low_samples <= STUMBLE_SAMPLES && low_ms < LASTING_MS &&
           (double)low_ms <= STUMBLE_SHARE * (double)of_ms;
}

void speed_forget_loads(struct speed *speed)
{
    speed->time = (struct clock_time){0};
    speed->unclocked = speed->unmeasured = (struct silence){0};
    for (size_t i = 0; i < speed->gauges.count; i++) {
        struct pace *pace = &speed->gauges.items[i].pace;
        *pace = (struct pace){.reached = pace->reached, .lowest_mhz = NAN, .highest_mhz = NAN};
    }
}

bool speed_mostly_low(const struct speed *speed, const struct gauge *gauge)
{
    return 2 * gauge->pace.low_ms > speed->time.watched_ms;
}

static double percent_lost(double mhz, double of_mhz)
{
    double lost = 100 * (1 - mhz / of_mhz);
    return lost < 0.1 ? 0 : lost;
}

static double loss_of(const struct gauge *gauge)
{
    const struct pace *pace = &gauge->pace;
    return pace->low_ms ? percent_lost(fmin(pace->mean_mhz, pace->lately_mhz), gauge->target_mhz) + 1 : 0;
}

/* The one that lost most. If none did, the fastest, and of those a true clock before a request. */
static bool speaks_before(const struct gauge *gauge, const struct gauge *other)
{
    if (loss_of(gauge) != loss_of(other))
        return loss_of(gauge) > loss_of(other);
    if ((gauge->kind == GAUGE_REQUESTED) != (other->kind == GAUGE_REQUESTED))
        return other->kind == GAUGE_REQUESTED;
    return gauge->target_mhz > other->target_mhz * (gauge->kind == GAUGE_TIMED ? 1 / HELD_SHARE : 1);
}

static struct clock_tally tally_of(const struct gauge *gauge, const struct model *model)
{
    struct clock_tally tally = {
        .basis = gauge->basis,
        .requested = gauge->kind == GAUGE_REQUESTED,
        .timed = gauge->kind == GAUGE_TIMED,
        .target_mhz = gauge->target_mhz,
        .top_mhz = gauge->top_mhz,
        .highest_mhz = gauge->pace.highest_mhz,
        .mean_mhz = gauge->pace.mean_mhz,
        .lately_mhz = gauge->pace.lately_mhz,
        .held_s = seconds_of(gauge->pace.held_ms),
        .low_s = seconds_of(gauge->pace.low_ms),
    };
    text_clean(text_copy(tally.cpus, sizeof tally.cpus, gauge_cpus(gauge, model)));
    return tally;
}

/* The headline clock's figures stand, unless another cluster did worse or a governor lowered it at will. */
static void give_figures(const struct gauge *gauge, const struct model *model, struct summary *summary)
{
    const struct pace *pace = &gauge->pace;
    bool headline = model->series[gauge->index].role == ROLE_SOC_CLOCK || gauge->drives_all;
    bool faithful = pace->low_ms ? headline && gauge->kind != GAUGE_REQUESTED
                                 : summary->sustained_clock_mhz >= HELD_SHARE * gauge->target_mhz;
    if (headline && (gauge->basis == BASIS_BEST || pace->low_ms) && !isnan(summary->sustained_clock_mhz))
        faithful = true;
    /* The headline may be a faster cluster's, or a request that this chip never meets. */
    if (!headline && (gauge->basis == BASIS_RATED || gauge->basis == BASIS_COLD) &&
        summary->sustained_clock_mhz > gauge->target_mhz)
        faithful = false;
    if (!faithful) {
        summary->sustained_clock_mhz = pace->lately_mhz;
        summary->lowest_clock_mhz = pace->lowest_mhz;
    }
    if (gauge->basis != BASIS_BEST || !faithful || pace->low_ms || isnan(summary->full_clock_mhz))
        summary->full_clock_mhz = gauge->target_mhz;
    summary->speed_lost_percent = percent_lost(summary->sustained_clock_mhz, summary->full_clock_mhz);
    if (pace->low_ms)
        summary->speed_lost_percent =
            fmax(summary->speed_lost_percent, percent_lost(pace->mean_mhz, gauge->target_mhz));
}

/* The sustained clock is that of the load's end, where a stumble or a command's pause weighs too much. */
static void discount_dips(const struct pace *pace, struct summary *summary)
{
    bool stumbled = speed_only_stumbled(pace->low_samples, pace->low_ms, pace->low_ms + pace->held_ms);
    double busy_mhz = stumbled ? pace->held_mhz : fmin(pace->mean_mhz, pace->lately_mhz);
    if (!pace->low_ms || !(summary->speed_lost_percent > TOLERATED_LOSS_PERCENT) ||
        busy_mhz < HELD_SHARE * summary->full_clock_mhz || (summary->planned && !stumbled))
        return;
    summary->sustained_clock_mhz = busy_mhz;
    summary->speed_lost_percent = percent_lost(busy_mhz, summary->full_clock_mhz);
}

void speed_summarise(const struct speed *speed, const struct model *model, struct summary *summary)
{
    struct speed_tally *tally = &summary->speed;
    double watched_ms = (double)(speed->time.watched_ms ? speed->time.watched_ms : 1);
    tally->time = speed->time;
    tally->unclocked_s = seconds_of(speed->unclocked.longest_ms);
    tally->unmeasured_s = seconds_of(speed->unmeasured.longest_ms);
    tally->has_clock = speed->gauges.exist;
    tally->clocked_share = (double)speed->time.clocked_ms / watched_ms * summary->coverage.read_share;
    tally->measured_share = (double)speed->time.measured_ms / watched_ms * summary->coverage.read_share;

    const struct gauge *chosen = NULL;
    double least_cold_share = 1;
    for (size_t i = 0; i < speed->gauges.count; i++) {
        const struct gauge *gauge = &speed->gauges.items[i];
        const struct pace *pace = &gauge->pace;
        tally->measured_now |= gauge->kind != GAUGE_REQUESTED && gauge->mhz > 0;
        if (!pace->held_ms && !pace->low_ms)
            continue;
        if (!chosen || speaks_before(gauge, chosen))
            chosen = gauge;
        bool most = speed_mostly_low(speed, gauge);
        tally->in_doubt |= most;
        if (!pace->reached && pace->low_samples > 1 && !tally->never_full.low_s &&
            (pace->low_ms >= LASTING_MS || (most && (summary->complete || !summary->now.loaded))))
            tally->never_full = tally_of(gauge, model);
        if (gauge->basis == BASIS_COLD && gauge->target_mhz / gauge->top_mhz < least_cold_share) {
            least_cold_share = gauge->target_mhz / gauge->top_mhz;
            tally->under_advertised = tally_of(gauge, model);
        }
    }
    if (chosen) {
        tally->worst = tally_of(chosen, model);
        give_figures(chosen, model, summary);
        if (summary->first_throttle.t_ms == TIME_UNKNOWN)
            discount_dips(&chosen->pace, summary);
        tally->eased = summary->first_throttle.t_ms == TIME_UNKNOWN && !chosen->pace.low_ms &&
                       summary->speed_lost_percent > TOLERATED_LOSS_PERCENT;
        /* An idle cluster's clock says nothing of a busy one that could not be read. */
        if (tally->eased || (speed->time.watched_ms && !speed->time.clocked_ms && !chosen->pace.low_ms))
            summary->speed_lost_percent = NAN;
    } else if (summary->first_throttle.t_ms == TIME_UNKNOWN) {
        summary->speed_lost_percent = NAN;
        /* The best clock of a load that was never judged is not full speed. */
        if (!tally->of_pc && !isnan(summary->full_clock_mhz))
            summary->full_clock_mhz = higher(summary->full_clock_mhz, board_top_mhz(model));
    }
}
