/* The course of a test: wait for a steady temperature, idle, load, cool down. On the core thread. */
#pragma once

#include "analysis/analysis.h"
#include "engine/load_panel.h"

struct test_plan {
    bool wait_stable;
    int64_t idle_ms;
    int64_t load_ms; /* TIME_UNKNOWN to let the load end by itself */
    bool settle;     /* end the load earlier, once the temperature has stopped rising */
    bool step_cores; /* load_ms and settle then apply to each number of workers */
    int64_t cool_ms;
    int64_t longest_wait_ms;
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
    int workers, most_workers;
    bool load_began, load_ended, throttled, interrupted;
};

/* Moves on as far as the time and the readings allow. */
void protocol_advance(struct protocol *protocol);

/* To be told every event of the stream. */
void protocol_observe(struct protocol *protocol, const struct event *event);

/* Says that the user has cut the test short, unless its load is already over. */
void protocol_interrupt(struct protocol *protocol);
