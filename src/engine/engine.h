/* The core thread of a live run: timers, readings, loads and the cut-off. It touches neither the terminal nor
 * a disk, so that nothing can delay the cut-off; records leave it through queues.
 */
#pragma once

#include "engine/protocol.h"
#include "model/control.h"
#include "model/queue.h"
#include "probes/devices/gpio_bench.h"
#include "recording/destination.h"
#include "sampling/source.h"

struct engine_settings {
    struct source *source;
    struct loader *loader;
    struct gpio_bench *gpio; /* or NULL. The engine closes these three when the run ends */
    int signal_fd;

    bool simulated;
    double speed;
    int64_t interval_ms;
    int64_t beats; /* ends after this many regular samples; 0 for never */
    bool hurried;  /* show what is known at once, without waiting for slow devices or for rates */

    bool events_only; /* the queue of records gets no samples, so that its consumer sleeps */

    bool guards_loads; /* false where none can run, and a cut-off means nothing */
    double max_temp_c; /* or NAN */
    bool allow_dead_sensor;
    int workers;
    const char *load_refusal; /* why no load may run, or NULL */
    const char *button_loads; /* the names of those that the button starts, or NULL */
    const struct test_plan *test;

    /* Whether a disk load would share its disk with --record's file, and with one in the current folder. */
    bool record_shares_disk, folder_shares_disk;

    /* Called before the process is ended by force, after a signal that the main thread is too stuck to obey.
     */
    void (*before_forced_exit)(void);
};

struct engine_outcome {
    struct analysis *analysis;     /* of the whole run */
    const char *recording;         /* the latest file, or "" */
    const char *recording_failure; /* or "" */
    const char *refusal;           /* why a load could not start, or "" */
    bool told_to_end, signalled;   /* by the user or a signal; by a signal */
};

struct engine;

/* Begins the stream and takes a first reading. Until engine_start(), the caller may use the stream. */
struct engine *engine_new(const struct engine_settings *settings);
struct stream *engine_stream(struct engine *engine);
void engine_add_load(struct engine *engine, const struct load_spec *spec);

/* `records` may be NULL, and is closed at the end of the run. The engine takes over `record_to`, which may
 * be NULL too. */
void engine_start(struct engine *engine, struct queue *records, struct destination *record_to,
                  const char *record_path);
struct controls engine_controls(struct engine *engine);

/* Waits for the run to end. The outcome lasts until engine_free(). */
struct engine_outcome engine_wait(struct engine *engine);
void engine_free(struct engine *engine);
