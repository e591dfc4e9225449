#include "ui/watch.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum { USUAL_INTERVAL_MS = 1000, LONGEST_INTERVAL_MS = 86400000, FINDINGS_KEEP_MS = 2500 };

static void drop_tracks(struct watch *watch)
{
    zooms_free(watch->tracks);
    traces_free(&watch->traces);
    watch->traced_series = 0;
    watch->longest_interval_ms = 0;
}

static void add_moment(struct watch *watch, const struct moment *moment)
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        tracks_add(watch->tracks[zoom], moment);
}

static void set_interval(struct watch *watch, double interval_ms)
{
    watch->interval_ms =
        interval_ms >= 1 && interval_ms <= LONGEST_INTERVAL_MS ? (int64_t)interval_ms : USUAL_INTERVAL_MS;
    if (watch->interval_ms > watch->longest_interval_ms)
        watch->longest_interval_ms = watch->interval_ms;
    zooms_set_interval(watch->tracks, watch->interval_ms, TRACK_COUNT);
    for (int i = 0; i < watch->traces.count; i++)
        zooms_set_interval(watch->traces.items[i].tracks, watch->interval_ms, 1);
}

static void copy_model(struct model *copy, const struct model *model)
{
    model_init(copy);
    model_retell(model, model_sink(copy));
}

static void choose_traces(struct watch *watch)
{
    struct graph_list cpus = {0};
    if ((watch->traces_cpus || !watch->keeps_past) && !model_next_series(watch->model, ROLE_TEMP, NULL))
        graph_list_of_cpus(&cpus, watch->model);
    traces_choose(&watch->traces, watch->model, &watch->picks, &cpus, watch->interval_ms);
    watch->traced_series = watch->model->series_count;
}

/* A graph that is picked late begins with what is kept of the past. */
void watch_pick(struct watch *watch, const struct graph_list *picks)
{
    watch->picks = *picks;
    if (!watch->tracks[0])
        return;
    choose_traces(watch);
    struct model then;
    copy_model(&then, watch->model);
    for (struct trace *trace = watch->traces.items; trace < watch->traces.items + watch->traces.count;
         trace++) {
        bool empty = tracks_first_ms(trace->tracks[ZOOM_WHOLE]) == TIME_UNKNOWN;
        for (int i = 0; empty && i < watch->past.count; i++) {
            past_recall_readings(&watch->past, i, &then);
            trace_add(trace, &then);
        }
    }
    model_free(&then);
}

void watch_trace_cpus(struct watch *watch)
{
    if (watch->traces_cpus || !watch_lacks_sensors(watch))
        return;
    watch->traces_cpus = true;
    struct graph_list picks = watch->picks;
    watch_pick(watch, &picks);
}

static void summarise(struct watch *watch)
{
    if (watch->summarised)
        return;
    analysis_summarise(watch->analysis, &watch->summary);
    watch->state = watch->model->t_ms == TIME_UNKNOWN
                       ? (struct words){"Waiting for the first readings", TONE_UNKNOWN}
                       : describe_state(watch->model, &watch->summary);
    watch->summarised = true;
}

static void take_sample(struct watch *watch, const struct sample *sample)
{
    const struct moment *moment = analysis_moment(watch->analysis);
    if (!watch->tracks[0]) {
        set_interval(watch, model_fact_number(watch->model, FACT_RUN_INTERVAL_MS, NULL));
        watch->first = *moment;
        watch->news = true;
    } else if (watch->beats == 1 && !sample->extra && !model_fact(watch->model, FACT_RUN_INTERVAL_MS, NULL)) {
        /* Another tool's log does not say its interval. */
        drop_tracks(watch);
        set_interval(watch, (double)(moment->t_ms - watch->first.t_ms));
        add_moment(watch, &watch->first);
    }
    watch->beats += !sample->extra;
    add_moment(watch, moment);
    if (watch->traced_series != watch->model->series_count)
        choose_traces(watch);
    for (int i = 0; i < watch->traces.count; i++)
        trace_add(&watch->traces.items[i], watch->model);
    if (watch->keeps_past) {
        summarise(watch);
        past_add(&watch->past, watch->model, &watch->summary, &watch->state);
    }
}

/* The end record is still to come, and is no reason for doubt. */
static void judge(struct watch *watch)
{
    if (!watch->judgement)
        watch->judgement = must_alloc(1, sizeof *watch->judgement);
    summarise(watch);
    struct summary summary = watch->summary;
    summary.complete = true;
    verdict_judge(watch->judgement, watch->model, &summary);
}

void watch_end_test(struct watch *watch, const struct judgement *judgement)
{
    static const struct words results[] = {[VERDICT_UNKNOWN] = {"UNKNOWN", TONE_UNKNOWN},
                                           [VERDICT_PASS] = {"PASS", TONE_GOOD},
                                           [VERDICT_FAIL] = {"FAIL", TONE_BAD}};
    judge(watch);
    *watch->judgement = *judgement;
    watch->state = results[judgement->verdict];
    words_add(&watch->state, ": %s", judgement->reason);
    watch->test_over = true;
}

static enum tone tone_of(const struct event *event)
{
    bool recording_failed = event->kind == EVENT_RECORDING && text_is(event->subject, "failed");
    return recording_failed ? TONE_BAD : event_infos[event->kind].tone;
}

static bool must_be_seen(const struct kept_event *event)
{
    return event->kind == EVENT_NOTICE || event->kind == EVENT_LOAD_REFUSED ||
           (event->tone == TONE_BAD && event->kind != EVENT_THROTTLE_BEGIN);
}

static void take_event(struct watch *watch, const struct event *event)
{
    watch->findings_ms = TIME_UNKNOWN;
    if (event->kind == EVENT_LOAD_PENDING || !event->text[0])
        return;
    past_note_event(&watch->past, event->t_ms);
    struct kept_event *kept = &watch->events[watch->event_count++ % KEPT_EVENTS];
    free(kept->text);
    char text[EVENT_TEXT];
    *kept =
        (struct kept_event){event->t_ms, event->kind, tone_of(event), must_copy(describe_event(text, event))};

    bool graver_waits = watch->announcement.text && watch->announcement.tone > kept->tone;
    if (must_be_seen(kept) && !watch->seeking && !graver_waits) {
        watch->announcement = *kept;
        watch->announcement.text = text_copy(watch->announcement_text, TEXT_SIZE, text);
    }
}

/* Whether a replay is seeking outlasts this, since it seeks backwards by beginning again. */
static void forget_run(struct watch *watch)
{
    drop_tracks(watch);
    past_free(&watch->past);
    free(watch->judgement);
    watch->judgement = NULL;
    for (int i = 0; i < KEPT_EVENTS && i < watch->event_count; i++) {
        free(watch->events[i].text);
        watch->events[i].text = NULL;
    }
    watch->event_count = watch->beats = 0;
    watch->announcement.text = NULL;
    watch->forecast_ms = watch->findings_ms = watch->recalled_ms = TIME_UNKNOWN;
}

static void take_record(void *context, const struct record *record)
{
    struct watch *watch = context;
    watch->news |= record->type != RECORD_SAMPLE;
    watch->summarised = false;
    if (record->type == RECORD_SAMPLE)
        take_sample(watch, &record->sample);
    else if (record->type == RECORD_EVENT)
        take_event(watch, &record->event);
    else if (record->type == RECORD_BEGIN)
        forget_run(watch);
    else if (record->type == RECORD_FACT && record->fact.kind == FACT_REPLAY_STATE)
        watch->seeking = text_is(record->fact.value, "seeking");
    else if (record->type == RECORD_FACT && record->fact.kind == FACT_RUN_INTERVAL_MS && watch->tracks[0])
        set_interval(watch, model_fact_number(watch->model, FACT_RUN_INTERVAL_MS, NULL));
}

struct watch *watch_new(void)
{
    struct watch *watch = must_alloc(1, sizeof *watch);
    watch->events = must_alloc(KEPT_EVENTS, sizeof *watch->events);
    watch->analysis = analysis_new((struct sink){take_record, watch});
    watch->model = analysis_model(watch->analysis);
    forget_run(watch);
    return watch;
}

void watch_free(struct watch *watch)
{
    if (!watch)
        return;
    forget_run(watch);
    analysis_free(watch->analysis);
    findings_free(&watch->findings);
    free(watch->events);
    roster_free(&watch->roster);
    free(watch);
}

static void receive(void *context, const struct record *record)
{
    struct watch *watch = context;
    if (record->type == RECORD_FACT)
        past_note_fact(&watch->past, watch->model, &record->fact);
    sink_put(analysis_sink(watch->analysis), record);
}

struct sink watch_sink(struct watch *watch)
{
    return (struct sink){receive, watch};
}

/* On a healthy board, findings change only with a device or an event. The rest are caught a little later. */
static void collect_findings(struct watch *watch, bool devices_changed)
{
    const struct model *model = watch->model;
    const struct findings *findings = &watch->findings;
    bool healthy = !findings->count || findings->items[0].severity == SEVERITY_INFO;
    bool fresh = watch->findings_ms != TIME_UNKNOWN && model->t_ms - watch->findings_ms < FINDINGS_KEEP_MS;
    if (healthy && fresh && !devices_changed && watch->state.tone < TONE_WARNING)
        return;
    bool over = text_is(model_fact(model, FACT_REPLAY_STATE, NULL), "ended");
    findings_collect(&watch->findings, model, &watch->summary, over ? FINDINGS_FINAL : FINDINGS_NOW);
    watch->findings_ms = model->t_ms;
}

void watch_conclude(struct watch *watch)
{
    const struct model *model = watch->model;
    summarise(watch);
    watch->forecast = describe_forecast(&watch->summary);
    if (watch->forecast.text[0])
        watch->forecast_ms = model->t_ms;
    if (model->phase.name[0] && model->t_ms != TIME_UNKNOWN && !watch->test_over)
        judge(watch);
    collect_findings(watch, roster_update(&watch->roster, model));
}

bool watch_lacks_power(const struct watch *watch)
{
    return watch->model->t_ms != TIME_UNKNOWN && isnan(watch->summary.peak_watts) &&
           isnan(watch->summary.now.watts) && isnan(watch->summary.lowest_input_v);
}

bool watch_lacks_sensors(const struct watch *watch)
{
    const struct model *model = watch->model;
    return model->t_ms != TIME_UNKNOWN && isnan(watch->summary.peak_temp_c) &&
           model_value(model, ROLE_SOC_TEMP, NULL) == VALUE_ABSENT &&
           !model_fact(model, FACT_SOC_SENSOR, NULL) && !model_next_series(model, ROLE_TEMP, NULL) &&
           !model_fact(model, FACT_FILE_FORMAT, NULL);
}

void watch_recall(struct recollection *then, const struct watch *watch, int64_t t_ms)
{
    int index = past_index_at(&watch->past, t_ms);
    then->watch = *watch;
    then->watch.model = &then->model;
    copy_model(&then->model, watch->model);
    past_recall(&watch->past, index < 0 ? 0 : index, &then->model, &then->watch.summary, &then->watch.state);
    then->watch.recalled_ms = then->model.t_ms;
    then->watch.roster = (struct roster){0};
    roster_update(&then->watch.roster, &then->model);

    /* The capitals are kept for what is happening now. */
    char *state = then->watch.state.text;
    if (text_starts(state, "THROTTLED"))
        for (char *letter = state + 1; *letter != ' '; letter++)
            *letter = (char)tolower(*letter);
}

void recollection_free(struct recollection *then)
{
    roster_free(&then->watch.roster);
    model_free(&then->model);
}

const struct kept_event *watch_event(const struct watch *watch, int age)
{
    if (age >= KEPT_EVENTS || age >= watch->event_count)
        return NULL;
    return &watch->events[(watch->event_count - 1 - age) % KEPT_EVENTS];
}
