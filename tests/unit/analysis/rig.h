/* A stream into an analysis, and what comes out of it. Each test gets a fresh one. */
#pragma once

#include "unit.h"

#include "analysis/analysis.h"
#include "base/text.h"
#include "model/stream.h"
#include "verdict/verdict.h"

enum { KEPT_EVENTS = 64 };

static struct rig {
    struct analysis *analysis;
    struct stream stream;
    struct summary summary;
    struct judgement judgement;
    struct heard {
        struct event event;
        char subject[ID_SIZE], text[TEXT_SIZE];
    } events[KEPT_EVENTS]; /* the derived ones */
    size_t event_count, essential_samples;
} rig;

static inline void rig_listen(void *context, const struct record *record)
{
    (void)context;
    rig.essential_samples += record->type == RECORD_SAMPLE && record->sample.essential;
    if (record->type != RECORD_EVENT || !event_infos[record->event.kind].derived)
        return;
    struct heard *heard = &rig.events[rig.event_count++ % KEPT_EVENTS];
    heard->event = record->event;
    heard->event.subject = text_copy(heard->subject, sizeof heard->subject, record->event.subject);
    heard->event.text = text_copy(heard->text, sizeof heard->text, record->event.text);
}

/* A new run through the same analysis. */
static inline void restart(void)
{
    rig.event_count = rig.essential_samples = 0;
    rig.stream.now_ms = 0;
    stream_begin(&rig.stream, (struct begin){TIME_UNKNOWN, 0});
}

static inline int rig_open(void **state)
{
    (void)state;
    rig.analysis = analysis_new((struct sink){rig_listen, NULL});
    stream_init(&rig.stream, analysis_sink(rig.analysis));
    restart();
    return 0;
}

static inline int rig_close(void **state)
{
    (void)state;
    stream_free(&rig.stream);
    analysis_free(rig.analysis);
    return 0;
}

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

static inline void set(enum role role, double number)
{
    stream_put(&rig.stream, role, NULL, number);
}

static inline void set_of(enum role role, const char *instance, double number)
{
    stream_put(&rig.stream, role, instance, number);
}

static inline void fact(enum fact_kind kind, const char *value)
{
    stream_fact(&rig.stream, kind, NULL, "%s", value);
}

static inline void fact_of(enum fact_kind kind, const char *instance, const char *value)
{
    stream_fact(&rig.stream, kind, instance, "%s", value);
}

static inline void say(enum event_kind kind, const char *subject, int64_t value)
{
    stream_event(&rig.stream, kind, subject, value, "%s of %s", event_infos[kind].name, subject);
}

static inline void sample_for(int64_t ms)
{
    stream_sample(&rig.stream, false);
    rig.stream.now_ms += ms;
}

/* A sample each second. */
static inline void hold(int seconds)
{
    for (int i = 0; i < seconds; i++)
        sample_for(1000);
}

static inline void hold_at(int seconds, double celsius, double mhz)
{
    set(ROLE_SOC_TEMP, celsius);
    set(ROLE_SOC_CLOCK, mhz);
    hold(seconds);
}

static inline void hold_pi(int seconds, double celsius, double mhz, unsigned flags)
{
    set(ROLE_THROTTLE_RAW, flags);
    hold_at(seconds, celsius, mhz);
}

/* The temperature closes in on `to_c`, with one time constant. */
static inline void drift(int seconds, double to_c, double tau_s)
{
    double from_c = model_number(&rig.stream.model, ROLE_SOC_TEMP, NULL);
    for (int i = 1; i <= seconds; i++) {
        set(ROLE_SOC_TEMP, to_c + (from_c - to_c) * exp(-i / tau_s));
        hold(1);
    }
}

static inline void start_yes(void)
{
    say(EVENT_LOAD_START, "yes", 4);
}

static inline void stop_yes(void)
{
    say(EVENT_LOAD_STOP, "yes", 0);
}

static inline const struct summary *so_far(void)
{
    analysis_summarise(rig.analysis, &rig.summary);
    verdict_judge(&rig.judgement, analysis_model(rig.analysis), &rig.summary);
    return &rig.summary;
}

static inline const struct summary *finish(void)
{
    say(EVENT_END, "", 0);
    return so_far();
}

static inline const struct event *assert_event(size_t index, enum event_kind kind, const char *words)
{
    assert_true(index < rig.event_count);
    const struct event *event = &rig.events[index % KEPT_EVENTS].event;
    assert_contains(event->text, words);
    assert_int_equal(event->kind, kind);
    return event;
}

static inline void assert_verdict(const struct summary *summary, enum verdict verdict, const char *words)
{
    assert_ptr_equal(summary, &rig.summary);
    assert_contains(rig.judgement.reason, words);
    assert_int_equal(rig.judgement.verdict, verdict);
}

static inline void assert_check(const char *name, enum verdict result, const char *words)
{
    const struct ruling *ruling = judgement_ruling(&rig.judgement, name);
    assert_contains(ruling->evidence, words);
    assert_int_equal(ruling->result, result);
}
