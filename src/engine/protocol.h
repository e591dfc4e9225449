/* The course of a test: wait for a steady temperature, idle, each step, cool down. On the core thread. */
#pragma once

#include "analysis/analysis.h"
#include "engine/load_panel.h"
#include "engine/pulse.h"
#include "model/plans.h"

struct test_plan {
    const struct plan_step *steps; /* at least one; they must outlast the run */
    size_t step_count;
    bool wait_stable;
    int64_t longest_wait_ms, idle_ms, cool_ms;
    bool fail_fast;
    const char *name; /* of the plan, or NULL */
};

enum stage {
    STAGE_NEW,
    STAGE_WAIT,
    STAGE_IDLE,
    STAGE_STARTING,
    STAGE_LOAD,
    STAGE_STOPPING,
    STAGE_COOL,
    STAGE_DONE
};

struct protocol {
    struct test_plan plan;
    struct stream *stream;
    struct analysis *analysis;
    struct load_panel *loads;
    void (*take_sample)(void *context); /* a fresh one, for the last word on a phase */
    void *context;

    enum stage stage;
    int64_t until_ms; /* when the stage ends at the latest, or INT64_MAX */
    size_t steps_begun;
    int turn, turns; /* a step that takes each core has a turn for each, from 0; any other has one */
    int announced;   /* turns so far, which are the steps that the record shows */
    struct pulse pulse;
    int workers, most_workers;
    bool load_began, load_ended, throttled; /* in this step */
    bool cut_off, interrupted, failed_fast;
};

/* Moves on as far as the time and the readings allow. */
void protocol_advance(struct protocol *protocol);

/* To be told every event of the stream. */
void protocol_observe(struct protocol *protocol, const struct event *event);

/* One step's loads are being stopped, and another step is to follow. */
bool protocol_between_steps(const struct protocol *protocol);

/* Says that the user has cut the test short, unless its last load is already over. */
void protocol_interrupt(struct protocol *protocol);

/* The same for a signal, which cuts the test short in the cool-down too: nobody chose to skip that. */
void protocol_abort(struct protocol *protocol);
