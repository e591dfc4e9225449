/* The core thread's round: wait, read, check safety, move the test on, hand over the records. */
#include "analysis/troubles.h"
#include "base/text.h"
#include "engine/engine_state.h"
#include "verdict/verdict.h"

enum {
    WATCH_MS = 100, /* the Pi's firmware refreshes its flags no faster */
    FIRST_BEAT_MS = 250,
    BEAT_PATIENCE_MS = 150,
    OLD_READING_MS = 2000,
    FOLLOW_UP_MS = 1500, /* time for a governor to answer a load */
    SYNC_PATIENCE_MS = 2000,
    STOP_PATIENCE_MS = 2000,
    BUSY_PERCENT = 50, /* a supply may fail before the analysis is sure of a load */
};

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static bool loads_busy(const struct engine *engine)
{
    return engine->settings.loader->busy(engine->settings.loader);
}

enum freshness { AS_THEY_STAND, READ_AFRESH };

/* The loads go first, since the source may take its headline clock from them. */
static void sample(struct engine *engine, enum freshness freshness, bool extra)
{
    const struct engine_settings *settings = &engine->settings;
    settings->loader->publish(settings->loader, &engine->stream);
    pulse_publish(&engine->protocol.pulse, &engine->stream, freshness == READ_AFRESH);
    if (freshness == READ_AFRESH) {
        engine->read_ms = engine->stream.now_ms;
        settings->source->read(settings->source, &engine->stream,
                               (int)earlier(BEAT_PATIENCE_MS, settings->interval_ms));
        if (settings->guards_loads)
            cutoff_observe(&engine->cutoff, &engine->stream);
    }
    engine->sample_wanted = false;
    stream_sample(&engine->stream, extra);
}

/* A long interval can leave a phase with no beat near its end. Its last sample must then count as one. */
static bool readings_are_old(const struct engine *engine)
{
    return engine->stream.now_ms - engine->read_ms >= OLD_READING_MS;
}

void core_loop_follow_up(struct engine *engine)
{
    engine->next_beat_ms = earlier(engine->next_beat_ms, engine->stream.now_ms + FOLLOW_UP_MS);
}

void core_loop_take_sample(void *context)
{
    struct engine *engine = context;
    /* Rates over a few milliseconds would be noise, so just after a beat only the flags are read again. */
    bool just_read = engine->stream.now_ms - engine->read_ms < WATCH_MS;
    if (just_read)
        engine->settings.source->watch(engine->settings.source, &engine->stream);
    sample(engine, just_read ? AS_THEY_STAND : READ_AFRESH, !readings_are_old(engine));
}

static void beat(struct engine *engine)
{
    int64_t interval_ms = engine->settings.interval_ms;
    engine->next_beat_ms += ((engine->stream.now_ms - engine->next_beat_ms) / interval_ms + 1) * interval_ms;
    run_clock_check_wall(&engine->clock, &engine->stream);
    sample(engine, READ_AFRESH, false);
    /* Without a load nothing watches the flags, and a test must see when the throttling ends. */
    if (engine->settings.test && !loads_busy(engine) && moment_throttled(analysis_moment(engine->analysis)))
        core_loop_follow_up(engine);
    if (++engine->beats == engine->settings.beats)
        engine->quitting = true;
}

/* The last pulse before a beat takes that beat at its end, when the clock has had longest to rise. At a fixed
 * interval, every beat could fall in a rest. */
static void turn_pulse(struct engine *engine)
{
    struct pulse *pulse = &engine->protocol.pulse;
    int64_t now_ms = engine->stream.now_ms;
    if (now_ms < pulse_turn_ms(pulse))
        return;
    bool just_read = now_ms - engine->read_ms < earlier(WATCH_MS, pulse->length_ms / 4);
    if (!pulse->resting && !just_read && now_ms + 2 * pulse->length_ms > engine->next_beat_ms) {
        engine->next_beat_ms = now_ms;
        beat(engine);
    }
    pulse_turn(pulse, engine->settings.loader, now_ms);
}

static void watch(struct engine *engine)
{
    static const enum role flags[] = {ROLE_THROTTLE_HEAT, ROLE_THROTTLE_UNDERVOLTAGE, ROLE_THROTTLE_RAW};
    value_t before[COUNT_OF(flags)];
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        before[i] = model_value(&engine->stream.model, flags[i], NULL);
    engine->settings.source->watch(engine->settings.source, &engine->stream);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (before[i] != model_value(&engine->stream.model, flags[i], NULL)) {
            engine->sample_wanted = true;
            core_loop_follow_up(engine);
        }
    cutoff_observe(&engine->cutoff, &engine->stream);
}

static void check_safety(struct engine *engine)
{
    char why[TEXT_SIZE];
    const char *subject = cutoff_due(&engine->cutoff, &engine->stream, why);
    if (subject && load_panel_wanted(&engine->loads)) {
        sample(engine, AS_THEY_STAND, !readings_are_old(engine));
        stream_event(&engine->stream, EVENT_CUTOFF, subject, 0, "cut-off: %s; loads stopped", why);
        load_panel_stop_all(&engine->loads);
    }
    engine->settings.loader->heartbeat(engine->settings.loader);
    engine->next_watch_ms = engine->stream.now_ms + WATCH_MS;
}

static void release_loads(struct engine *engine)
{
    if (!load_panel_waiting(&engine->loads))
        return;
    if (!engine->settings.simulated && !recording_switch_synced(&engine->recording) &&
        engine->stream.now_ms < engine->loads.waiting_since_ms + SYNC_PATIENCE_MS)
        return;
    if (readings_are_old(engine))
        core_loop_take_sample(engine);
    watch(engine);
    engine->next_watch_ms = engine->stream.now_ms + WATCH_MS;
    if (cutoff_awaits_sensor(&engine->cutoff, &engine->stream))
        return;
    char why[TEXT_SIZE], refusal[TEXT_SIZE];
    const char *subject = cutoff_due(&engine->cutoff, &engine->stream, why);
    if (subject)
        stream_event(&engine->stream, EVENT_CUTOFF, subject, 0, "cut-off: %s", why);
    load_panel_release(&engine->loads,
                       subject ? text_format(refusal, sizeof refusal, "cut-off, %s", why) : NULL);
}

static void warn_of_shared_disk(struct engine *engine)
{
    bool shared = false;
    for (size_t i = 0; i < engine->loads.count && engine->recording.on && engine->recording_shares_disk;
         i++) {
        const struct load_slot *slot = &engine->loads.slots[i];
        shared |= slot->wanted && (slot->spec.kind == LOAD_DISK || slot->spec.kind == LOAD_DISK_BENCH);
    }
    if (shared && !engine->warned_of_shared_disk)
        stream_event(&engine->stream, EVENT_NOTICE, NULL, 0,
                     "warning: the recording is on the disk under test, and may disturb its figures");
    engine->warned_of_shared_disk = shared;
}

static void hand_over(struct engine *engine)
{
    if (engine->sample_wanted && engine->beats)
        sample(engine, AS_THEY_STAND, true);
    warn_of_shared_disk(engine);

    const struct moment *moment = analysis_moment(engine->analysis);
    bool loaded = engine->stream.model.load_count > 0, throttled = moment_throttled(moment);
    gpio_bench_show(engine->settings.gpio, loaded, throttled);
    recording_switch_flush(&engine->recording, loaded || moment->loaded ||
                                                   moment->load_percent >= BUSY_PERCENT ||
                                                   troubles_loom(engine->analysis));
    if (engine->records)
        queue_flush(engine->records);
}

static int64_t next_deadline_ms(const struct engine *engine)
{
    int64_t deadline_ms = engine->next_beat_ms;
    if (loads_busy(engine))
        deadline_ms = earlier(deadline_ms, engine->next_watch_ms);
    if (load_panel_waiting(&engine->loads))
        deadline_ms = earlier(deadline_ms, engine->cutoff.silent_since_ms != TIME_UNKNOWN
                                               ? engine->stream.now_ms + WATCH_MS
                                               : engine->loads.waiting_since_ms + SYNC_PATIENCE_MS);
    deadline_ms = earlier(deadline_ms, pulse_turn_ms(&engine->protocol.pulse));
    return engine->settings.test ? earlier(deadline_ms, engine->protocol.until_ms) : deadline_ms;
}

static void go_round(struct engine *engine)
{
    bool beat_is_due = engine->stream.now_ms >= engine->next_beat_ms;
    if (beat_is_due)
        beat(engine);
    if (loads_busy(engine) && (beat_is_due || engine->stream.now_ms >= engine->next_watch_ms)) {
        if (!beat_is_due)
            watch(engine);
        check_safety(engine);
    }

    /* The test waits for a first full sample, and looks again in case its load has started at once. */
    bool testing = engine->settings.test && engine->beats;
    if (testing)
        protocol_advance(&engine->protocol);
    release_loads(engine);
    if (testing) {
        protocol_advance(&engine->protocol);
        turn_pulse(engine);
        engine->quitting |= engine->protocol.stage == STAGE_DONE;
    }
}

/* The end event carries it, so that a copy that has lost the failure cannot pass. */
static enum verdict final_verdict(struct analysis *analysis)
{
    struct summary summary;
    struct judgement judgement;
    analysis_summarise(analysis, &summary);
    summary.complete = true;
    verdict_judge(&judgement, analysis_model(analysis), &summary);
    return judgement.verdict;
}

static void wind_up(struct engine *engine)
{
    if (engine->settings.test && engine->signalled)
        protocol_abort(&engine->protocol);
    else if (engine->settings.test)
        protocol_interrupt(&engine->protocol);
    if (load_panel_wanted(&engine->loads))
        core_loop_take_sample(engine);
    load_panel_stop_all(&engine->loads);
    int64_t until_ms = engine->stream.now_ms + STOP_PATIENCE_MS;
    while (loads_busy(engine) && engine->stream.now_ms < until_ms)
        core_input_wait(engine, until_ms);
    stream_event(&engine->stream, EVENT_END, verdict_names[final_verdict(engine->analysis)], 0,
                 "soaktop stopped");
}

void core_loop_run(struct engine *engine)
{
    run_clock_advance(&engine->clock, &engine->stream, 0);
    engine->next_beat_ms = engine->stream.now_ms + earlier(FIRST_BEAT_MS, engine->settings.interval_ms);
    if (engine->settings.hurried)
        sample(engine, AS_THEY_STAND, true);
    while (!engine->quitting) {
        hand_over(engine);
        core_input_wait(engine, next_deadline_ms(engine));
        if (!engine->quitting)
            go_round(engine);
    }
    wind_up(engine);
}
