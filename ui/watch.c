#include "ui/watch.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/cpu_list.h"

enum { USUAL_INTERVAL_MS = 1000, LONGEST_INTERVAL_MS = 86400000, MOST_HOLES_SHOWN = 16 };

static void drop_histories(struct watch *watch)
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++) {
        if (watch->histories[zoom])
            history_free(watch->histories[zoom]);
        watch->histories[zoom] = NULL;
    }
}

static void add_moment(struct watch *watch, const struct moment *moment)
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        history_add(watch->histories[zoom], moment);
}

static void start_histories(struct watch *watch, double interval_ms)
{
    static const int samples_a_bucket[ZOOM_COUNT] = {1, 5, 30, 1};
    drop_histories(watch);
    watch->interval_ms =
        interval_ms >= 1 && interval_ms <= LONGEST_INTERVAL_MS ? (int64_t)interval_ms : USUAL_INTERVAL_MS;
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        watch->histories[zoom] = history_new(zoom == ZOOM_WHOLE ? HISTORY_WHOLE : HISTORY_RECENT,
                                             HISTORY_BUCKETS, watch->interval_ms * samples_a_bucket[zoom]);
}

static void take_sample(struct watch *watch, const struct sample *sample)
{
    const struct moment *moment = analysis_moment(watch->analysis);
    if (!watch->histories[0]) {
        start_histories(watch, model_fact_number(watch->model, FACT_RUN_INTERVAL_MS, NULL));
        watch->first = *moment;
        watch->news = true;
    } else if (watch->beats == 1 && !sample->extra && !model_fact(watch->model, FACT_RUN_INTERVAL_MS, NULL)) {
        /* Another tool's log does not say its interval. */
        start_histories(watch, (double)(moment->t_ms - watch->first.t_ms));
        add_moment(watch, &watch->first);
    }
    watch->beats += !sample->extra;
    add_moment(watch, moment);
}

static enum tone tone_of(const struct event *event)
{
    switch (event->kind) {
    case EVENT_LOAD_FAILED:
    case EVENT_WRONG_RESULT:
    case EVENT_CUTOFF:
    case EVENT_THROTTLE_BEGIN:
    case EVENT_OVER_CURRENT:
        return TONE_BAD;
    case EVENT_LOAD_REFUSED:
    case EVENT_DEVICE_REMOVED:
    case EVENT_GAP:
    case EVENT_THROTTLE_BRIEF:
    case EVENT_LINK_CHANGE:
    case EVENT_LINK_ERRORS:
    case EVENT_SENSOR_LOST:
        return TONE_WARNING;
    case EVENT_THROTTLE_END:
    case EVENT_SENSOR_BACK:
        return TONE_GOOD;
    case EVENT_RECORDING:
        return text_is(event->subject, "failed") ? TONE_BAD : TONE_PLAIN;
    default:
        return TONE_PLAIN;
    }
}

static bool must_be_seen(const struct kept_event *event)
{
    return event->kind == EVENT_NOTICE || event->kind == EVENT_LOAD_REFUSED ||
           (event->tone == TONE_BAD && event->kind != EVENT_THROTTLE_BEGIN);
}

static void take_event(struct watch *watch, const struct event *event)
{
    if (event->kind == EVENT_LOAD_PENDING || !event->text[0])
        return;
    struct kept_event *kept = &watch->events[watch->event_count++ % KEPT_EVENTS];
    free(kept->text);
    *kept = (struct kept_event){event->t_ms, event->kind, tone_of(event), must_copy(event->text)};

    bool graver_waits = watch->announcement.text && watch->announcement.tone > kept->tone;
    if (must_be_seen(kept) && !watch->seeking && !graver_waits) {
        watch->announcement = *kept;
        watch->announcement.text = text_copy(watch->announcement_text, TEXT_SIZE, event->text);
    }
}

/* Whether a replay is seeking outlasts this, since it seeks backwards by beginning again. */
static void forget_run(struct watch *watch)
{
    drop_histories(watch);
    for (int i = 0; i < KEPT_EVENTS && i < watch->event_count; i++) {
        free(watch->events[i].text);
        watch->events[i].text = NULL;
    }
    watch->event_count = watch->beats = 0;
    watch->announcement.text = NULL;
    watch->forecast_ms = TIME_UNKNOWN;
    watch->cores_revision = UINT_MAX;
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
    free(watch->cores);
    free(watch);
}

struct sink watch_sink(struct watch *watch)
{
    return analysis_sink(watch->analysis);
}

/* A CPU is listed if it has a series, is online, or is one of a few holes between those that are. */
static void list_cores(struct watch *watch)
{
    const struct model *model = watch->model;
    struct cpu_list online;
    cpu_list_parse(&online, model_fact(model, FACT_CPU_ONLINE, NULL));
    bool is_online[MAX_CPUS] = {false};
    int end = 0;
    for (int i = 0; i < online.count; i++) {
        is_online[online.numbers[i] % MAX_CPUS] = true;
        end = online.numbers[i] >= end ? online.numbers[i] + 1 : end;
    }
    int holes_end = end - online.count <= MOST_HOLES_SHOWN ? end : 0;
    for_each_series (series, model, ROLE_CPU_LOAD) {
        long number = strtol(series->instance, NULL, 10);
        end = series->instance[0] && number >= end && number < MAX_CPUS ? (int)number + 1 : end;
    }

    watch->cores = must_resize(watch->cores, (size_t)end, sizeof *watch->cores);
    watch->core_count = 0;
    for (int number = 0; number < end && number < MAX_CPUS; number++) {
        char name[VALUE_TEXT];
        value_text(name, number, 0);
        struct core core = {number, model_find(model, ROLE_CPU_LOAD, name),
                            model_find(model, ROLE_BURN_CLOCK, name),
                            model_find(model, ROLE_BURN_GFLOPS, name), online.count && !is_online[number]};
        if (core.load >= 0 || is_online[number] || number < holes_end)
            watch->cores[watch->core_count++] = core;
    }
    watch->cores_revision = model->revision;
}

void watch_conclude(struct watch *watch)
{
    const struct model *model = watch->model;
    analysis_summarise(watch->analysis, &watch->summary);
    bool over = text_is(model_fact(model, FACT_REPLAY_STATE, NULL), "ended");
    findings_collect(&watch->findings, model, &watch->summary, over ? FINDINGS_FINAL : FINDINGS_NOW);
    watch->state = model->t_ms == TIME_UNKNOWN
                       ? (struct words){"Waiting for the first readings", TONE_UNKNOWN}
                       : describe_state(model, &watch->summary);
    watch->forecast = describe_forecast(&watch->summary);
    if (watch->forecast.text[0])
        watch->forecast_ms = model->t_ms;
    if (watch->cores_revision != model->revision)
        list_cores(watch);
}

const struct kept_event *watch_event(const struct watch *watch, int age)
{
    if (age >= KEPT_EVENTS || age >= watch->event_count)
        return NULL;
    return &watch->events[(watch->event_count - 1 - age) % KEPT_EVENTS];
}
