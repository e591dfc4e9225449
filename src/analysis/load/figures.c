#include "analysis/load/figures.h"

#include "analysis/heat/steadiness.h"

enum {
    WAKE_MS = 250, /* a sample sooner than this after a load's start may hold the idle clock */
    JUDGED_RAMP_MS = 5000,
    PLUNGE_MS = 10000 /* a load that goes on for this long after a fall did not end there */
};

/* A load must last this long to speak for the run in place of a much longer one. */
#define SHORTEST_S 60.0
#define SHORTEST_THROTTLED_S 5.0

#define UNSURE_END_S 4.0
#define EXTRA_WEIGHT 0.001 /* extra samples come when something happens, and so would skew a mean */

void figures_forget_loads(struct figures *figures)
{
    if (figures->stretch != STRETCH_IDLE)
        figures->stretch = STRETCH_IGNORED;
    figures->load_seen = false;
    figures->ending = (struct ending){0, NAN, NAN, NAN, ANSWER_UNKNOWN};
    figures->lowest_mhz = figures->early_mhz = figures->unthrottled_mhz = figures->plunge_mhz = NAN;
    figures->clocked_points = figures->slow_points = 0;
}

void figures_init(struct figures *figures)
{
    figures->stretch = STRETCH_IDLE;
    curve_restart(&figures->curve, 0, NAN);
    figures_forget_loads(figures);
    figures->throttled_mhz = figures->idle_temp_c = figures->idle_watts = figures->previous_mhz = NAN;
    figures->peak_temp_c = figures->lowest_input_v = NAN;
    figures->peak_watts = figures->energy_wh = figures->previous_watts = NAN;
    figures->watts_source = WATTS_NONE;
}

void figures_take(struct figures *figures, const struct readings *readings)
{
    const struct moment *now = &readings->now;
    if (readings->samples == 1 && figures->stretch == STRETCH_IDLE)
        curve_restart(&figures->curve, now->t_ms, NAN);
    figures->peak_temp_c = higher(figures->peak_temp_c, now->temp_c);
    figures->lowest_input_v = lower(figures->lowest_input_v, now->input_v);
    if (readings->setting.foreign && moment_throttled(now) &&
        !(now->load_percent < readings->setting.busy_percent))
        figures->throttled_mhz = lower(figures->throttled_mhz, now->clock_mhz);

    if (figures->watts_source != readings->watts_source) {
        figures->watts_source = readings->watts_source;
        figures->peak_watts = figures->previous_watts = NAN;
        figures->energy_wh = 0;
    }
    figures->peak_watts = higher(figures->peak_watts, now->watts);
    double watts = (figures->previous_watts + now->watts) / 2;
    if (!isnan(watts))
        figures->energy_wh += watts * (double)readings->span_ms * (1 / 3.6e6);
    if (readings->pulse.skewed)
        figures->energy_wh = NAN;
    figures->previous_watts = now->watts;
}

static bool under_load(const struct figures *figures)
{
    return figures->stretch == STRETCH_EXACT || figures->stretch == STRETCH_JUDGED;
}

/* The mean over the last third of the stretch, or its last `longest_s`. */
static double end_mean(const struct figures *figures, enum quantity quantity, double longest_s, double end_s)
{
    return curve_mean(&figures->curve, quantity, end_s - fmin(end_s / 3, longest_s), end_s);
}

static void read_idle(const struct figures *figures, double *temp_c, double *watts)
{
    if (figures->stretch != STRETCH_IDLE || figures->load_seen || !figures->curve.count)
        return;
    double end_s = curve_seconds(&figures->curve);
    *temp_c = end_mean(figures, QUANTITY_TEMP, 30, end_s);
    *watts = end_mean(figures, QUANTITY_WATTS, 30, end_s);
}

/* A plan is summed up by its hottest step, with the clock of its slowest. */
static struct ending worst_of(struct ending earlier, struct ending later)
{
    struct ending worst = earlier.temp_c > later.temp_c ? earlier : later;
    worst.clock_mhz = lower(earlier.clock_mhz, later.clock_mhz);
    return worst;
}

static struct ending read_ending(const struct figures *figures, bool over)
{
    const struct curve *curve = &figures->curve;
    double seconds = curve_seconds(curve), end_s = seconds;
    double shortest_s = figures->throttled ? SHORTEST_THROTTLED_S : SHORTEST_S;
    if (!under_load(figures) || !curve->count || seconds < fmin(figures->ending.seconds / 2, shortest_s))
        return figures->ending;
    if (over && figures->stretch == STRETCH_JUDGED && seconds > 3 * UNSURE_END_S)
        end_s -= UNSURE_END_S + ldexp(1e-3, curve->width_log2);

    enum answer settled = steadiness_judge(curve, end_s, STEADY_NOT_RISING);
    struct ending ending = {
        .seconds = seconds,
        .temp_c = end_mean(figures, QUANTITY_TEMP, settled == ANSWER_YES ? 60 : 10, end_s),
        .clock_mhz = end_mean(figures, QUANTITY_CLOCK, 60, end_s),
        .watts = end_mean(figures, QUANTITY_WATTS, 60, end_s),
        .settled = settled,
    };
    return figures->planned ? worst_of(figures->ending, ending) : ending;
}

void figures_turn(struct figures *figures, enum stretch stretch, int64_t t_ms, double temp_c)
{
    read_idle(figures, &figures->idle_temp_c, &figures->idle_watts);
    figures->ending = read_ending(figures, true);
    if (!under_load(figures))
        figures->loaded_since_ms = t_ms;
    figures->stretch = stretch;
    figures->throttled = false;
    figures->load_seen |= under_load(figures);
    figures->plunge_mhz = figures->previous_mhz = NAN;
    curve_restart(&figures->curve, t_ms, temp_c);
}

static bool is_slow(const struct figures *figures, double mhz)
{
    return mhz < 0.95 * higher(figures->unthrottled_mhz, figures->early_mhz);
}

static void accept_plunge(struct figures *figures)
{
    figures->lowest_mhz = lower(figures->lowest_mhz, figures->plunge_mhz);
    figures->clocked_points += figures->plunge_points;
    figures->slow_points += is_slow(figures, figures->plunge_mhz) ? figures->plunge_points : 0;
    figures->plunge_mhz = NAN;
}

/* In a load that was only judged, the governor's drop can come a few samples before the end is seen. A CPU
 * load lags by one sample at most. */
static bool may_be_ending(struct figures *figures, const struct point *point)
{
    bool fell = point->clock_mhz < figures->previous_mhz * (point->throttled ? 0.75 : 0.98);
    if (!isnan(figures->plunge_mhz) &&
        (point->clock_mhz > figures->plunge_mhz * 1.02 || !isnan(point->load_percent) ||
         point->t_ms - figures->plunge_ms > (point->throttled ? PLUNGE_MS : 3 * PLUNGE_MS) ||
         (fell && figures->plunge_points > 1)))
        accept_plunge(figures);
    if (isnan(figures->plunge_mhz)) {
        if (!fell)
            return false;
        figures->plunge_ms = point->t_ms;
        figures->plunge_points = 0;
    }
    figures->plunge_points++;
    figures->plunge_mhz = lower(figures->plunge_mhz, point->clock_mhz);
    return true;
}

/* Returns the clock for the curve: NAN if it says nothing of the speed under load. */
static double add_clock(struct figures *figures, const struct point *point)
{
    double mhz = point->clock_mhz;
    if (!under_load(figures) || isnan(mhz))
        return NAN;
    int64_t ramp_ms = point->throttled                    ? WAKE_MS
                      : figures->stretch == STRETCH_EXACT ? GOVERNOR_RAMP_MS
                                                          : JUDGED_RAMP_MS;
    if (point->t_ms - figures->loaded_since_ms < ramp_ms || !(point->busy || point->throttled)) {
        figures->early_mhz = higher(figures->early_mhz, mhz);
        figures->previous_mhz = figures->early_mhz;
        return NAN;
    }
    bool doubtful = figures->stretch == STRETCH_JUDGED && may_be_ending(figures, point);
    figures->previous_mhz = mhz;
    if (doubtful)
        return point->throttled ? mhz : NAN;

    figures->lowest_mhz = lower(figures->lowest_mhz, mhz);
    if (!point->throttled)
        figures->unthrottled_mhz = higher(figures->unthrottled_mhz, mhz);
    figures->clocked_points++;
    figures->slow_points += is_slow(figures, mhz);
    return mhz;
}

void figures_add(struct figures *figures, const struct point *point)
{
    figures->throttled |= point->throttled;
    curve_add(&figures->curve, point->t_ms, point->extra ? EXTRA_WEIGHT : 1, point->temp_c,
              add_clock(figures, point), point->watts);
}

static void summarise_clocks(const struct figures *figures, const struct readings *readings,
                             double sustained_mhz, struct summary *summary)
{
    double lowest_mhz = figures->lowest_mhz;
    if (summary->now.loaded && moment_throttled(&summary->now))
        lowest_mhz = lower(lowest_mhz, figures->plunge_mhz);
    summary->lowest_clock_mhz =
        isnan(lowest_mhz) ? lower(figures->early_mhz, figures->throttled_mhz) : lowest_mhz;
    summary->sustained_clock_mhz = isnan(sustained_mhz) ? summary->lowest_clock_mhz : sustained_mhz;
    if (summary->sustained_clock_mhz < summary->lowest_clock_mhz)
        summary->lowest_clock_mhz = summary->sustained_clock_mhz;

    /* The first moments may be a turbo burst, so they only count where the board then throttled. */
    double full_mhz = figures->unthrottled_mhz;
    if (summary->first_throttle.t_ms != TIME_UNKNOWN && !isnan(summary->lowest_clock_mhz))
        full_mhz = isnan(full_mhz) ? higher(readings->top_mhz, readings->setting.max_mhz)
                                   : higher(full_mhz, figures->early_mhz);
    summary->full_clock_mhz = isnan(full_mhz) ? figures->early_mhz : full_mhz;

    double lost = 100 * (1 - summary->sustained_clock_mhz / summary->full_clock_mhz);
    summary->speed_lost_percent = lost < 0.1 ? 0 : lost;
}

void figures_summarise(const struct figures *figures, const struct readings *readings,
                       struct summary *summary)
{
    summary->idle_temp_c = figures->idle_temp_c;
    summary->idle_watts = figures->idle_watts;
    /* A log that says nothing of its load may have been loaded all along. */
    if (readings->has_cpu_load || !readings->setting.foreign)
        read_idle(figures, &summary->idle_temp_c, &summary->idle_watts);

    struct ending ending = read_ending(figures, !summary->now.loaded);
    summary->peak_temp_c = figures->peak_temp_c;
    summary->loaded_temp_c = ending.temp_c;
    summary->rise_over_ambient_c = ending.temp_c - summary->ambient_c;
    summary->settled = ending.settled;
    summarise_clocks(figures, readings, ending.clock_mhz, summary);

    summary->watts_source = figures->watts_source;
    summary->peak_watts = figures->peak_watts;
    summary->sustained_watts = ending.watts;
    summary->energy_wh = figures->energy_wh;
    summary->lowest_input_v = figures->lowest_input_v;
}
