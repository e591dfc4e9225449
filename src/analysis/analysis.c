/* Passes each record through the parts of the analysis. */
#include "analysis/analysis.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/state.h"
#include "base/text.h"

enum { FAN_EVIDENCE_MS = 60000 };

static void run_init(struct run *run)
{
    readings_init(&run->readings);
    run->held_down_ms = TIME_UNKNOWN;
    fans_init(&run->fans);
    effort_init(&run->effort);
    rivals_init(&run->rivals);
    stretches_init(&run->stretches);
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        episodes_init(&run->episodes[cause], cause);
}

static void run_free(struct run *run)
{
    readings_free(&run->readings);
    ranges_free(&run->ranges);
    flags_free(&run->flags);
    gauges_free(&run->speed.gauges);
    slowdown_free(&run->slowdown);
    devices_free(&run->devices);
    system_watch_free(&run->system);
    ethernet_free(&run->ethernet);
    fans_free(&run->fans);
    steps_free(&run->steps);
}

struct analysis *analysis_new(struct sink downstream)
{
    struct analysis *analysis = must_alloc(1, sizeof *analysis);
    analysis->downstream = downstream;
    model_init(&analysis->model);
    run_init(&analysis->run);
    return analysis;
}

void analysis_free(struct analysis *analysis)
{
    if (!analysis)
        return;
    run_free(&analysis->run);
    timeline_free(&analysis->timeline);
    model_free(&analysis->model);
    free(analysis);
}

static void follow_series(struct run *run, const struct model *model)
{
    readings_follow_series(&run->readings, model);
    flags_follow_series(&run->flags, model);
    gauges_follow_series(&run->speed.gauges, model);
    slowdown_follow_series(&run->slowdown, model);
    devices_follow_series(&run->devices, model);
    system_watch_follow_series(&run->system, model);
    ethernet_follow_series(&run->ethernet, model);
    fans_follow_series(&run->fans, model);
}

static void follow_fact(struct run *run, const struct model *model, const struct fact *fact)
{
    readings_follow_fact(&run->readings, model, fact->kind);
    gauges_follow_fact(&run->speed.gauges, fact);
    if (fact->kind == FACT_CPU_ONLINE)
        devices_follow_cpus(&run->devices, fact->value, run->readings.samples > 0);
}

struct onset run_onset(const struct run *run, enum cause cause, int64_t t_ms, double temp_c)
{
    struct load_start start = stretches_start_before(&run->stretches, t_ms);
    /* A board that is throttled in the first sample began to be so at a time that nobody saw. */
    bool timed = start.t_ms != TIME_UNKNOWN && (t_ms > run->readings.first_ms || start.t_ms == t_ms);
    struct onset onset = {t_ms, timed ? seconds_of(t_ms - start.t_ms) : NAN, temp_c, start.temp_c, cause};
    if (timed && run->steps.planned)
        text_copy(onset.step, sizeof onset.step, run->steps.items[run->steps.count - 1].name);
    return onset;
}

/* `suspicion` is NULL where a flag said so. */
static void begin_episode(struct analysis *analysis, enum cause cause, const struct suspicion *suspicion)
{
    struct run *run = &analysis->run;
    const struct moment *now = &run->readings.now;
    struct onset onset = run_onset(run, cause, suspicion ? suspicion->t_ms : now->t_ms,
                                   suspicion ? suspicion->temp_c : now->temp_c);
    onset.inferred = suspicion || (cause == CAUSE_HEAT && now->brief[cause] && run->flags.inferred);
    onset.brief = now->brief[cause];
    onset.found_set = !suspicion && !onset.brief && !run->episodes[cause].seen_clear;
    onset.over_current = cause == CAUSE_UNDERVOLTAGE && now->brief[cause] && run->flags.over_current;
    busy_words(&analysis->model, onset.busy);
    episodes_begin(&run->episodes[cause], &onset, suspicion ? suspicion->low_ms : 0, &analysis->timeline);
}

static void take_sample(struct analysis *analysis, bool extra)
{
    struct run *run = &analysis->run;
    struct readings *readings = &run->readings;
    const struct model *model = &analysis->model;

    readings_take(readings, model, extra);
    ranges_take(&run->ranges, model, extra);
    flags_take(&run->flags, model, readings);
    coverage_see_flags(&run->coverage, model, readings);
    run->ever_flagged |= readings->now.throttled[CAUSE_HEAT] != ANSWER_UNKNOWN;

    stretches_judge(&run->stretches, model, readings);
    if (!run->ever_flagged && readings->pulse.risen)
        sag_take(&run->sag, &run->stretches, model, readings);
    bool troubled = moment_troubled(&readings->now);
    effort_take(&run->effort, readings);
    rivals_take(&run->rivals, model, seconds_of(readings->read_ms));
    speed_take(&run->speed, model, readings, &run->stretches, &run->effort);
    slowdown_take(&run->slowdown, &run->speed, model, readings, &run->incidents[INCIDENT_CLOCK_CAP]);
    stretches_take(&run->stretches, readings);
    coverage_take(&run->coverage, readings, stretches_count_now(&run->stretches),
                  run->flags.clean_since_boot && !readings->setting.foreign);
    if (run->effort.may_settle && !run->effort.settled)
        run->effort.settled = analysis_steady(analysis) == ANSWER_YES;

    const struct suspicion *suspicions[CAUSE_COUNT] = {
        [CAUSE_HEAT] = !run->ever_flagged && run->sag.suspicion.proven ? &run->sag.suspicion : NULL,
        [CAUSE_UNKNOWN] = &run->slowdown.suspicion,
    };
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (episodes_take(&run->episodes[cause], readings, &analysis->timeline))
            begin_episode(analysis, cause, suspicions[cause]);
    if (readings->now.throttled[CAUSE_HEAT] == ANSWER_YES)
        run->held_down_ms = readings->now.t_ms;
    run->throttled_under_load |= troubled && stretches_on_lately(&run->stretches, readings->now.t_ms);
    steps_take(&run->steps, readings, &run->effort, &run->speed);
    fans_take(&run->fans, model);
    devices_take(&run->devices, model, run->stretches.loaded, run->incidents, &analysis->timeline);
    system_watch_take(&run->system, model, run->incidents, &analysis->timeline);
    ethernet_take(&run->ethernet, model, run->stretches.loaded, &run->incidents[INCIDENT_NET_SLOWED],
                  &analysis->timeline);
}

static void follow_load(struct run *run, const struct model *model, const struct event *event)
{
    run->load_pending = false;
    if (event->kind == EVENT_LOAD_REFUSED && model->load_count) /* the others go on as they were */
        return;
    bool first = !run->stretches.any_told && model->load_count;
    stretches_follow(&run->stretches, model, event);
    rivals_follow_loads(&run->rivals, model);
    coverage_follow_load(&run->coverage, stretches_count_now(&run->stretches), first, event->t_ms);
    if (first)
        speed_forget_loads(&run->speed);
    run->readings.now.loaded = run->stretches.loaded;
}

static void take_event(struct analysis *analysis, const struct event *event)
{
    struct run *run = &analysis->run;
    incidents_follow(run->incidents, event, &analysis->model, run->stretches.loaded);
    effort_follow(&run->effort, &analysis->model, event);
    steps_follow(&run->steps, &analysis->model, event);
    run->stretches.figures.planned = run->steps.planned;
    if (event_changes_loads(event))
        follow_load(run, &analysis->model, event);
    switch (event->kind) {
    case EVENT_LOAD_PENDING:
        run->load_pending = true;
        break;
    case EVENT_RECORDING: /* one that joins a load under way has missed nothing of its own */
        if (!run->readings.samples)
            coverage_follow_load(&run->coverage, run->coverage.loaded, true, event->t_ms);
        break;
    case EVENT_INTERRUPTED:
        run->interrupted = true;
        break;
    case EVENT_GAP:
        if (event->value > 0 && run->dropped_samples < VALUE_LIMIT)
            run->dropped_samples += event->value;
        break;
    case EVENT_END:
        coverage_follow_load(&run->coverage, run->coverage.loaded, false, event->t_ms);
        for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
            episodes_finish(&run->episodes[cause], &analysis->timeline);
        devices_finish(&run->devices, &analysis->model, &analysis->timeline);
        timeline_flush(&analysis->timeline, analysis->downstream);
        break;
    default:
        break;
    }
}

/* Inference takes a run of samples, and a reader can repeat it only if a stalled recorder keeps them all. */
static bool is_evidence(const struct run *run, double top_mhz_before)
{
    const struct suspicion *sag = &run->sag.suspicion;
    return run->slowdown.gathering || (sag->open && !sag->proven) || run->readings.top_mhz > top_mhz_before ||
           (run->fans.stalled_ms > 0 && run->fans.stalled_ms <= FAN_EVIDENCE_MS);
}

static void pass_sample(struct analysis *analysis, struct record record)
{
    double top_mhz = analysis->run.readings.top_mhz;
    take_sample(analysis, record.sample.extra);
    record.sample.essential |= analysis->timeline.count > 0;
    record.sample.evidence = is_evidence(&analysis->run, top_mhz);
    sink_put(analysis->downstream, &record);
    timeline_flush(&analysis->timeline, analysis->downstream);
}

static void put(void *context, const struct record *record)
{
    struct analysis *analysis = context;
    witnesses_follow(&analysis->run.witnesses, record);
    if (record->type == RECORD_EVENT && event_infos[record->event.kind].derived)
        return;
    model_apply(&analysis->model, record);

    switch (record->type) {
    case RECORD_BEGIN:
        run_free(&analysis->run);
        memset(&analysis->run, 0, sizeof analysis->run);
        run_init(&analysis->run);
        break;
    case RECORD_SERIES:
        follow_series(&analysis->run, &analysis->model);
        break;
    case RECORD_FACT:
        follow_fact(&analysis->run, &analysis->model, &record->fact);
        break;
    case RECORD_EVENT:
        take_event(analysis, &record->event);
        break;
    case RECORD_SAMPLE:
        pass_sample(analysis, *record);
        return;
    }
    sink_put(analysis->downstream, record);
}

struct sink analysis_sink(struct analysis *analysis)
{
    return (struct sink){put, analysis};
}

const struct model *analysis_model(const struct analysis *analysis)
{
    return &analysis->model;
}

const struct moment *analysis_moment(const struct analysis *analysis)
{
    return &analysis->run.readings.now;
}

const struct incident *analysis_incidents(const struct analysis *analysis)
{
    return analysis->run.incidents;
}
