#include "engine/protocol.h"

#include "base/text.h"

enum { STOPPING_PATIENCE_MS = 5000 };

static void enter(struct protocol *protocol, enum stage stage, int64_t length_ms)
{
    protocol->stage = stage;
    protocol->until_ms = length_ms == TIME_UNKNOWN ? INT64_MAX : protocol->stream->now_ms + length_ms;
}

static void enter_phase(struct protocol *protocol, enum stage stage, const char *name, int64_t length_ms,
                        const char *words)
{
    char length[DURATION_TEXT];
    enter(protocol, stage, length_ms);
    if (length_ms == TIME_UNKNOWN)
        stream_event(protocol->stream, EVENT_PHASE, name, 0, "%s, until it ends", words);
    else if (length_ms)
        stream_event(protocol->stream, EVENT_PHASE, name, length_ms, "%s %s", words,
                     duration_words(length, (double)length_ms / 1000));
}

static void enter_load_step(struct protocol *protocol)
{
    const struct test_plan *plan = &protocol->plan;
    char words[ID_SIZE] = "load";
    if (plan->step_cores)
        text_append(words, sizeof words, " on %d of %d cores", protocol->workers, protocol->most_workers);
    if (plan->load_ms != TIME_UNKNOWN)
        text_append(words, sizeof words, plan->settle ? " until it settles, at most" : " for");
    enter_phase(protocol, STAGE_LOAD, "load", plan->load_ms, words);
}

static void start_load(struct protocol *protocol)
{
    protocol->most_workers = load_panel_workers(protocol->loads);
    protocol->workers = protocol->plan.step_cores ? 1 : protocol->most_workers;
    if (protocol->plan.step_cores)
        load_panel_set_workers(protocol->loads, protocol->workers);
    enter(protocol, STAGE_STARTING, TIME_UNKNOWN);
    load_panel_want_chosen(protocol->loads);
}

static void stop_load(struct protocol *protocol)
{
    if (!protocol->load_ended)
        protocol->take_sample(protocol->context);
    enter(protocol, STAGE_STOPPING, STOPPING_PATIENCE_MS);
    load_panel_stop_all(protocol->loads);
}

static void follow_load(struct protocol *protocol, bool time_is_up)
{
    const struct test_plan *plan = &protocol->plan;
    bool step_is_over = time_is_up || (plan->settle && analysis_steady(protocol->analysis) == ANSWER_YES);
    /* A board that was throttled before the load began has no onset to show, and no more cores to try. */
    bool last_step =
        protocol->workers == protocol->most_workers || moment_throttled(analysis_moment(protocol->analysis));
    if (protocol->load_ended || (plan->step_cores && protocol->throttled) || (step_is_over && last_step)) {
        stop_load(protocol);
    } else if (step_is_over) {
        protocol->take_sample(protocol->context);
        load_panel_set_workers(protocol->loads, ++protocol->workers);
        enter_load_step(protocol);
    }
}

static void follow_wait(struct protocol *protocol, bool time_is_up)
{
    bool steady = analysis_steady(protocol->analysis) == ANSWER_YES;
    if (time_is_up && !steady)
        stream_event(protocol->stream, EVENT_NOTICE, NULL, 0, "the idle temperature is not steady; going on");
    if (time_is_up || steady)
        enter_phase(protocol, STAGE_IDLE, "idle", protocol->plan.idle_ms, "idle for");
}

static void step(struct protocol *protocol)
{
    const struct test_plan *plan = &protocol->plan;
    bool time_is_up = protocol->stream->now_ms >= protocol->until_ms;
    switch (protocol->stage) {
    case STAGE_NEW:
        if (plan->wait_stable)
            enter_phase(protocol, STAGE_WAIT, "wait", plan->longest_wait_ms,
                        "waiting for a steady temperature, at most");
        else
            enter_phase(protocol, STAGE_IDLE, "idle", plan->idle_ms, "idle for");
        break;
    case STAGE_WAIT:
        follow_wait(protocol, time_is_up);
        break;
    case STAGE_IDLE:
        if (time_is_up)
            start_load(protocol);
        break;
    case STAGE_STARTING:
        if (protocol->load_ended)
            stop_load(protocol);
        else if (protocol->load_began)
            enter_load_step(protocol);
        break;
    case STAGE_LOAD:
        follow_load(protocol, time_is_up);
        break;
    case STAGE_STOPPING:
        if (time_is_up || !protocol->loads->loader->busy(protocol->loads->loader))
            enter_phase(protocol, STAGE_COOL, "cool", protocol->loads->refused.text[0] ? 0 : plan->cool_ms,
                        "cooling for");
        break;
    case STAGE_COOL:
        if (time_is_up) {
            protocol->take_sample(protocol->context);
            enter(protocol, STAGE_DONE, TIME_UNKNOWN);
        }
        break;
    case STAGE_DONE:
        break;
    }
}

void protocol_advance(struct protocol *protocol)
{
    enum stage before;
    do {
        before = protocol->stage;
        step(protocol);
    } while (protocol->stage != before);
}

void protocol_observe(struct protocol *protocol, const struct event *event)
{
    switch (event->kind) {
    case EVENT_LOAD_START:
        protocol->load_began = true;
        break;
    case EVENT_LOAD_STOP:
    case EVENT_LOAD_FAILED:
    case EVENT_LOAD_REFUSED:
        protocol->load_ended = true;
        break;
    case EVENT_THROTTLE_BEGIN:
    case EVENT_THROTTLE_BRIEF:
        protocol->throttled |= protocol->load_began;
        break;
    default:
        break;
    }
}

void protocol_interrupt(struct protocol *protocol)
{
    if (protocol->stage >= STAGE_STOPPING || protocol->interrupted)
        return;
    protocol->interrupted = true;
    stream_event(protocol->stream, EVENT_INTERRUPTED, NULL, 0, "the test was interrupted");
    if (protocol->stage < STAGE_STARTING)
        enter(protocol, STAGE_DONE, TIME_UNKNOWN);
}
