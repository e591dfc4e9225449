#include "ui/watch.h"

#include <stdlib.h>

#include "base/text.h"

enum { USUAL_INTERVAL_MS = 1000, LONGEST_INTERVAL_MS = 86400000, FINDINGS_KEEP_MS = 2500 };

static void drop_tracks(struct watch *watch)
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++) {
        if (watch->tracks[zoom])
            tracks_free(watch->tracks[zoom]);
        watch->tracks[zoom] = NULL;
    }
}

static void add_moment(struct watch *watch, const struct moment *moment)
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        tracks_add(watch->tracks[zoom], moment);
}

static void start_tracks(struct watch *watch, double interval_ms)
{
    static const int samples_a_bucket[ZOOM_COUNT] = {1, 5, 30, 1};
    drop_tracks(watch);
    watch->interval_ms =
        interval_ms >= 1 && interval_ms <= LONGEST_INTERVAL_MS ? (int64_t)interval_ms : USUAL_INTERVAL_MS;
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        watch->tracks[zoom] = tracks_new(zoom == ZOOM_WHOLE ? TRACKS_WHOLE : TRACKS_RECENT, TRACK_BUCKETS,
                                         watch->interval_ms * samples_a_bucket[zoom]);
}

static void take_sample(struct watch *watch, const struct sample *sample)
{
    const struct moment *moment = analysis_moment(watch->analysis);
    if (!watch->tracks[0]) {
        start_tracks(watch, model_fact_number(watch->model, FACT_RUN_INTERVAL_MS, NULL));
        watch->first = *moment;
        watch->news = true;
    } else if (watch->beats == 1 && !sample->extra && !model_fact(watch->model, FACT_RUN_INTERVAL_MS, NULL)) {
        /* Another tool's log does not say its interval. */
        start_tracks(watch, (double)(moment->t_ms - watch->first.t_ms));
        add_moment(watch, &watch->first);
    }
    watch->beats += !sample->extra;
    add_moment(watch, moment);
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
    for (int i = 0; i < KEPT_EVENTS && i < watch->event_count; i++) {
        free(watch->events[i].text);
        watch->events[i].text = NULL;
    }
    watch->event_count = watch->beats = 0;
    watch->announcement.text = NULL;
    watch->forecast_ms = watch->findings_ms = TIME_UNKNOWN;
}

static void take_record(void *context, const struct record *record)
{
    struct watch *watch = context;
    watch->news |= record->type != RECORD_SAMPLE;
    if (record->type == RECORD_SAMPLE)
        take_sample(watch, &record->sample);
    else if (record->type == RECORD_EVENT)
        take_event(watch, &record->event);
    else if (record->type == RECORD_BEGIN)
        forget_run(watch);
    else if (record->type == RECORD_FACT && record->fact.kind == FACT_REPLAY_STATE)
        watch->seeking = text_is(record->fact.value, "seeking");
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

struct sink watch_sink(struct watch *watch)
{
    return analysis_sink(watch->analysis);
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
    analysis_summarise(watch->analysis, &watch->summary);
    watch->state = model->t_ms == TIME_UNKNOWN
                       ? (struct words){"Waiting for the first readings", TONE_UNKNOWN}
                       : describe_state(model, &watch->summary);
    watch->forecast = describe_forecast(&watch->summary);
    if (watch->forecast.text[0])
        watch->forecast_ms = model->t_ms;
    collect_findings(watch, roster_update(&watch->roster, model));
}

const struct kept_event *watch_event(const struct watch *watch, int age)
{
    if (age >= KEPT_EVENTS || age >= watch->event_count)
        return NULL;
    return &watch->events[(watch->event_count - 1 - age) % KEPT_EVENTS];
}
