/* Gathers what the parts of the analysis have concluded. */
#include "analysis/analysis.h"
#include "analysis/heat/steadiness.h"
#include "analysis/state.h"
#include "base/text.h"

/* Governors dip now and then, even under load. */
#define WAVERING_SHARE 0.05

#define LATE_SAMPLE_SHARE 1.5 /* of the usual interval */

static void tally_short_load(const struct run *run, struct cause_tally *tally)
{
    struct suspicion slowdown = slowdown_of_short_load(&run->speed);
    if (!slowdown.proven)
        return;
    tally->episodes = 1;
    tally->seconds = seconds_of(slowdown.low_ms);
    tally->first = run_onset(run, CAUSE_UNKNOWN, slowdown.t_ms, slowdown.temp_c);
    tally->first.inferred = true;
    tally->latest = tally->first;
}

static void summarise_throttling(const struct run *run, struct summary *summary)
{
    summary->first_throttle = (struct onset){TIME_UNKNOWN, NAN, NAN, NAN, CAUSE_UNKNOWN};
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        struct cause_tally *tally = &summary->causes[cause];
        *tally = run->episodes[cause].tally;
        tally->before_run = run->flags.before_run[cause];
        if (cause == CAUSE_UNKNOWN && !tally->episodes && (summary->complete || !summary->now.loaded))
            tally_short_load(run, tally);
        int64_t first_ms = summary->first_throttle.t_ms;
        if (tally->episodes && (first_ms == TIME_UNKNOWN || tally->first.t_ms < first_ms))
            summary->first_throttle = tally->first;
    }
}

/* An episode is timed from its first sample on, and a low clock up to its last, so the two differ by as much
 * as a sample. A slow-down made of dips also leaves out those that were forgiven. A report gives one time. */
static void reconcile_times(const struct readings *readings, struct summary *summary)
{
    double *low_s = &summary->speed.worst.low_s, throttled_s = 0;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        throttled_s += summary->causes[cause].episodes ? summary->causes[cause].seconds : 0;
    bool flagged = summary->causes[CAUSE_HEAT].episodes || summary->causes[CAUSE_UNDERVOLTAGE].episodes;
    double more_s = *low_s - throttled_s;
    int64_t interval_ms = readings->setting.interval_ms;
    double sample_s = LATE_SAMPLE_SHARE * seconds_of(interval_ms ? interval_ms : readings->usual_step_ms);
    if (!(*low_s > 0 && throttled_s > 0))
        return;
    if (!flagged && more_s >= -sample_s)
        summary->causes[CAUSE_UNKNOWN].seconds = *low_s;
    else if (more_s > 0 && more_s <= sample_s)
        *low_s = throttled_s;
}

static bool clock_wavered(const struct run *run, const struct summary *summary)
{
    const struct figures *figures = &run->stretches.figures;
    bool fell = (double)figures->slow_points > WAVERING_SHARE * (double)figures->clocked_points;
    return run->sag.suspicion.open || (fell && summary->load_inferred && !readings_of_pc(&run->readings));
}

static void summarise_forecast(struct analysis *analysis, struct summary *summary)
{
    summary->forecast = (struct forecast){NAN, NAN, NAN};
    analysis->run.projection.valid = false;
    const struct run *run = &analysis->run;
    if (!summary->now.loaded || isnan(summary->now.temp_c))
        return;
    struct outlook outlook = {
        .curve = &run->stretches.figures.curve,
        .from_ms = run->fans.changed_ms > run->held_down_ms ? run->fans.changed_ms : run->held_down_ms,
        .now_ms = summary->now.t_ms,
        .limit_c = summary->throttle_temp_c,
        .fan_step_c = fans_next_step_c(&run->fans, &analysis->model, summary->now.temp_c),
    };
    forecast_make(&analysis->run.projection, &outlook, &summary->forecast);
}

static double ambient_of(const struct analysis *analysis)
{
    double declared = model_fact_number(&analysis->model, FACT_RUN_AMBIENT_C, NULL);
    int measured = model_find(&analysis->model, ROLE_AMBIENT_TEMP, NULL);
    return isnan(declared) ? ranges_of(&analysis->run.ranges, measured).mean : declared;
}

void analysis_summarise(struct analysis *analysis, struct summary *summary)
{
    const struct run *run = &analysis->run;
    const struct readings *readings = &run->readings;
    *summary = (struct summary){
        .complete = analysis->model.ended || readings->setting.foreign,
        .interrupted = run->interrupted,
        .load_pending = run->load_pending,
        .throttled_under_load = run->throttled_under_load,
        .samples = readings->samples,
        .dropped_samples = run->dropped_samples,
        .first_ms = readings->first_ms,
        .duration_s = readings->samples ? seconds_of(readings->now.t_ms - readings->first_ms) : 0,
        .now = readings->now,
        .ranges = &run->ranges,
        .throttle_temp_c = readings->setting.throttle_c,
        .throttle_temp_assumed = readings->setting.throttle_assumed,
        .ambient_c = ambient_of(analysis),
        .incidents = run->incidents,
        .fan_stalled_s = seconds_of(run->fans.stalled_ms),
        .fan_longest_stall_s = seconds_of(run->fans.longest_stall_ms),
        .coverage = coverage_summarise(&run->coverage, readings),
        .witnesses = run->witnesses,
        .effort = run->effort.tally,
        .rivals = rivals_summarise(&run->rivals),
        .steps = run->steps.items,
        .step_count = run->steps.count,
        .planned = run->steps.planned,
        .plan_steps = run->steps.plan_steps,
    };

    summarise_throttling(run, summary);
    stretches_summarise(&run->stretches, readings, summary);
    if (summary->planned)
        text_clean(text_format(summary->load_names, sizeof summary->load_names, "plan %s",
                               fact_or(&analysis->model, FACT_RUN_PLAN, NULL, "of several steps")));
    summary->speed.of_pc = readings_of_pc(readings);
    speed_summarise(&run->speed, &analysis->model, summary);
    reconcile_times(readings, summary);
    summary->speed.wavered = clock_wavered(run, summary);
    summarise_forecast(analysis, summary);
}

double analysis_projection(const struct analysis *analysis, double seconds_ahead)
{
    return projection_at(&analysis->run.projection, seconds_ahead);
}

enum answer analysis_steady(const struct analysis *analysis)
{
    const struct curve *curve = &analysis->run.stretches.figures.curve;
    return steadiness_judge(curve, curve_seconds(curve), STEADY_LEVEL);
}
