#include "engine/protocol.h"

#include <math.h>

#include "base/text.h"
#include "loads/kinds.h"
#include "verdict/obstacles.h"
#include "verdict/verdict.h"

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

static const struct plan_step *current_step(const struct protocol *protocol)
{
    return &protocol->plan.steps[protocol->steps_begun - 1];
}

/* Returns how many. */
static int cpus_of(const struct protocol *protocol, const struct plan_step *step, struct cpu_list *cpus)
{
    return step->cpus ? cpu_list_parse(cpus, step->cpus) : machine_cpus(cpus, &protocol->stream->model);
}

static int turns_of(const struct protocol *protocol, const struct plan_step *step)
{
    struct cpu_list cpus;
    return step->each_core ? cpus_of(protocol, step, &cpus) : 1;
}

static int64_t turn_ms(const struct plan_step *step, int turns)
{
    return step->load_ms == TIME_UNKNOWN || step->settle ? step->load_ms
                                                         : (step->load_ms + turns - 1) / turns;
}

static void enter_load(struct protocol *protocol)
{
    const struct plan_step *step = current_step(protocol);
    char words[ID_SIZE] = "load";
    if (step->step_cores)
        text_append(words, sizeof words, " on %d of %d cores", protocol->workers, protocol->most_workers);
    if (step->load_ms != TIME_UNKNOWN)
        text_append(words, sizeof words, step->settle ? " until it settles, at most" : " for");
    enter_phase(protocol, STAGE_LOAD, "load", turn_ms(step, protocol->turns), words);
    if (!protocol->pulse.length_ms)
        pulse_start(&protocol->pulse, step->pulse_ms, protocol->stream->now_ms);
}

/* Says how many steps the plan has, and how long it goes on after this one. */
static void tell_rest(struct protocol *protocol)
{
    const struct test_plan *plan = &protocol->plan;
    int steps = protocol->announced;
    int64_t rest_ms = plan->cool_ms;
    bool known = true, may_settle = false;
    for (const struct plan_step *step = current_step(protocol); step < plan->steps + plan->step_count;
         step++) {
        bool current = step == current_step(protocol);
        int turns = current ? protocol->turns : turns_of(protocol, step);
        int left = current ? turns - protocol->turn - 1 : turns;
        steps += left;
        known &= step->load_ms != TIME_UNKNOWN && !step->step_cores;
        may_settle |= step->settle;
        rest_ms += known ? left * turn_ms(step, turns) : 0;
    }
    stream_fact(protocol->stream, FACT_PLAN_STEPS, NULL, "%d", steps);
    stream_withdraw(protocol->stream, FACT_PLAN_REST_MS, may_settle ? NULL : "most");
    if (known)
        stream_fact(protocol->stream, FACT_PLAN_REST_MS, may_settle ? "most" : NULL, "%lld",
                    (long long)rest_ms);
}

/* The loads take their CPUs from the fact, as the analysis does. */
static void announce_turn(struct protocol *protocol)
{
    struct stream *stream = protocol->stream;
    const struct plan_step *step = current_step(protocol);
    char name[ID_SIZE];
    text_copy(name, sizeof name, step->name ? step->name : "");
    if (step->each_core) {
        struct cpu_list cpus;
        int count = cpus_of(protocol, step, &cpus), cpu = cpus.numbers[protocol->turn % count];
        stream_fact(stream, FACT_RUN_CPUS, NULL, "%d", cpu);
        text_append(name, sizeof name, " %d", cpu);
    } else {
        stream_fact(stream, FACT_RUN_CPUS, NULL, "%s", step->cpus ? step->cpus : "");
    }
    if (step->pulse_ms)
        stream_fact(stream, FACT_RUN_PULSE_MS, NULL, "%lld", (long long)step->pulse_ms);
    else
        stream_withdraw(stream, FACT_RUN_PULSE_MS, NULL);
    if (!step->name)
        return;
    protocol->announced++;
    tell_rest(protocol);
    stream_event(stream, EVENT_STEP, name, protocol->announced, "step %d of %s: %s", protocol->announced,
                 fact_or(&stream->model, FACT_PLAN_STEPS, NULL, "?"), name);
}

static void start_step(struct protocol *protocol)
{
    if (++protocol->turn >= protocol->turns) {
        protocol->turn = 0;
        protocol->turns = turns_of(protocol, &protocol->plan.steps[protocol->steps_begun++]);
    }
    const struct plan_step *step = current_step(protocol);
    announce_turn(protocol);
    protocol->load_began = protocol->load_ended = protocol->throttled = false;
    protocol->most_workers = step->each_core ? 1 : load_panel_workers(protocol->loads);
    protocol->workers = step->step_cores ? 1 : protocol->most_workers;
    protocol->loads->memory_percent = step->memory_percent;
    if (step->step_cores || step->each_core)
        load_panel_set_workers(protocol->loads, protocol->workers);
    enter(protocol, STAGE_STARTING, TIME_UNKNOWN);
    load_panel_want_own(protocol->loads, step->own_load);
    load_panel_want(protocol->loads, step->loads);
    if (!load_panel_wanted(protocol->loads) && !protocol->load_ended)
        stream_event(protocol->stream, EVENT_LOAD_REFUSED, step->loads, 0, "step %zu names no known load",
                     protocol->steps_begun);
}

static void stop_load(struct protocol *protocol)
{
    if (!protocol->load_ended)
        protocol->take_sample(protocol->context);
    protocol->pulse.length_ms = 0;
    enter(protocol, STAGE_STOPPING, STOPPING_PATIENCE_MS);
    load_panel_stop_all(protocol->loads);
}

static void follow_load(struct protocol *protocol, bool time_is_up)
{
    const struct plan_step *step = current_step(protocol);
    bool is_over = time_is_up || (step->settle && analysis_steady(protocol->analysis) == ANSWER_YES);
    /* A board that was throttled before the load began has no onset to show, and no more cores to try. */
    bool last_core =
        protocol->workers == protocol->most_workers || moment_throttled(analysis_moment(protocol->analysis));
    if (protocol->load_ended || (step->step_cores && protocol->throttled) || (is_over && last_core)) {
        stop_load(protocol);
    } else if (is_over) {
        protocol->take_sample(protocol->context);
        load_panel_set_workers(protocol->loads, ++protocol->workers);
        enter_load(protocol);
    }
}

static void interrupt(struct protocol *protocol, const char *words)
{
    protocol->interrupted = true;
    stream_event(protocol->stream, EVENT_INTERRUPTED, NULL, 0, "%s", words);
}

bool protocol_between_steps(const struct protocol *protocol)
{
    bool more = protocol->steps_begun < protocol->plan.step_count || protocol->turn + 1 < protocol->turns;
    return protocol->stage == STAGE_STOPPING && more && !protocol->cut_off && !protocol->interrupted;
}

/* A plan that cannot go on says so, or the steps that did run would pass for the whole. */
static void end_step(struct protocol *protocol, bool still_busy)
{
    bool refused = protocol->loads->refused.text[0];
    if (refused && protocol->announced && !protocol->cut_off && !protocol->interrupted)
        interrupt(protocol, "the plan was cut short: a load could not start");
    else if (still_busy && protocol_between_steps(protocol))
        interrupt(protocol, "the plan was cut short: a load would not stop");
    if (protocol_between_steps(protocol))
        start_step(protocol);
    else
        enter_phase(protocol, STAGE_COOL, "cool",
                    refused || protocol->failed_fast ? 0 : protocol->plan.cool_ms, "cooling for");
}

static void follow_wait(struct protocol *protocol, bool time_is_up)
{
    bool steady = analysis_steady(protocol->analysis) == ANSWER_YES;
    if (time_is_up && !steady)
        stream_event(protocol->stream, EVENT_NOTICE, NULL, 0, "the idle temperature is not steady; going on");
    if (time_is_up || steady)
        enter_phase(protocol, STAGE_IDLE, "idle", protocol->plan.idle_ms, "idle for");
}

/* The longest that the plan may load the CPUs. */
static double cpu_load_s(const struct test_plan *plan)
{
    double seconds = 0;
    for (const struct plan_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        if ((step->loads && !text_is(step->loads, "disk")) ||
            (step->own_load && step->own_load->kind != LOAD_DISK_BENCH))
            seconds +=
                step->load_ms == TIME_UNKNOWN || step->step_cores ? INFINITY : (double)step->load_ms / 1000;
    return seconds;
}

static void tell_obstacle(void *stream, const char *words)
{
    stream_event(stream, EVENT_NOTICE, NULL, 0, "warning: this test cannot pass: %s", words);
}

static void warn_of_obstacles(struct protocol *protocol)
{
    struct summary summary;
    analysis_summarise(protocol->analysis, &summary);
    obstacles_find(analysis_model(protocol->analysis), &summary, cpu_load_s(&protocol->plan), tell_obstacle,
                   protocol->stream);
}

static void end_if_failed(struct protocol *protocol)
{
    struct summary summary;
    struct judgement judgement;
    analysis_summarise(protocol->analysis, &summary);
    verdict_judge(&judgement, analysis_model(protocol->analysis), &summary);
    const struct ruling *failure = judgement_lasting_failure(&judgement);
    if (!failure)
        return;
    char words[TEXT_SIZE];
    protocol->failed_fast = true;
    if (!protocol->interrupted)
        interrupt(protocol,
                  text_format(words, sizeof words, "ending at the first failure: %s", failure->evidence));
    if (protocol->stage == STAGE_STARTING || protocol->stage == STAGE_LOAD)
        stop_load(protocol);
    else if (protocol->stage != STAGE_STOPPING)
        enter(protocol, STAGE_DONE, TIME_UNKNOWN);
}

static void move_on(struct protocol *protocol)
{
    const struct test_plan *plan = &protocol->plan;
    bool time_is_up = protocol->stream->now_ms >= protocol->until_ms;
    bool busy = protocol->loads->loader->busy(protocol->loads->loader);
    switch (protocol->stage) {
    case STAGE_NEW:
        stream_fact(protocol->stream, FACT_RUN_PLAN, NULL, "%s", plan->name ? plan->name : "");
        warn_of_obstacles(protocol);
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
            start_step(protocol);
        break;
    case STAGE_STARTING:
        if (protocol->load_ended)
            stop_load(protocol);
        else if (protocol->load_began)
            enter_load(protocol);
        break;
    case STAGE_LOAD:
        follow_load(protocol, time_is_up);
        break;
    case STAGE_STOPPING:
        if (time_is_up || !busy)
            end_step(protocol, busy);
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
    if (protocol->plan.fail_fast && !protocol->failed_fast && protocol->stage != STAGE_DONE)
        end_if_failed(protocol);
    enum stage before;
    do {
        before = protocol->stage;
        move_on(protocol);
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
    case EVENT_CUTOFF:
        protocol->cut_off = true;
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
    if ((protocol->stage >= STAGE_STOPPING && !protocol_between_steps(protocol)) || protocol->interrupted)
        return;
    interrupt(protocol, "the test was interrupted");
    if (protocol->stage < STAGE_STARTING)
        enter(protocol, STAGE_DONE, TIME_UNKNOWN);
}

void protocol_abort(struct protocol *protocol)
{
    if (protocol->stage != STAGE_DONE && !protocol->interrupted)
        interrupt(protocol, "the test was interrupted");
}
