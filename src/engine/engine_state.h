/* What the files of the engine share. After engine_start(), all of it is the core thread's until the run
 * ends. */
#pragma once

#include <pthread.h>
#include <semaphore.h>

#include "engine/cutoff.h"
#include "engine/engine.h"
#include "engine/recording_switch.h"
#include "engine/run_clock.h"

struct engine {
    struct engine_settings settings;
    struct stream stream;
    struct analysis *analysis;
    struct queue *records;
    struct run_clock clock;
    struct cutoff cutoff;
    struct load_panel loads;
    struct protocol protocol; /* only with settings.test */
    struct recording_switch recording;

    int64_t next_beat_ms, next_watch_ms, read_ms, beats;
    bool sample_wanted; /* something has changed that should not wait for the next beat */
    bool recording_shares_disk, warned_of_shared_disk;
    bool quitting, asked_to_quit, signalled;

    int control_pipe[2];
    int freed_fd; /* the main thread has come as far as engine_free() */
    pthread_t thread;
    bool started;
    sem_t ended;
};

/* core_loop.c */
void core_loop_run(struct engine *engine);
void core_loop_take_sample(void *engine);

/* Brings the next beat forward if it is far off, so that a change shows at any interval. */
void core_loop_follow_up(struct engine *engine);

/* core_input.c: waits until the deadline at most, moves the clock, and obeys what has come. */
void core_input_wait(struct engine *engine, int64_t deadline_ms);
