/* The engine's life, and where its records go. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/thread.h"
#include "engine/engine_state.h"

enum { HURRIED_PATIENCE_MS = 20, FULL_PATIENCE_MS = 1500, FORCED_EXIT_AFTER_MS = 2000 };

static void distribute(void *context, const struct record *record)
{
    struct engine *engine = context;
    if (engine->records && (record->type != RECORD_SAMPLE || !engine->settings.events_only))
        sink_put(queue_sink(engine->records), record);
    recording_switch_put(&engine->recording, record);
    if (record->type != RECORD_EVENT)
        return;

    enum event_kind kind = record->event.kind;
    bool edge = kind == EVENT_LOAD_START || kind == EVENT_LOAD_STOP || kind == EVENT_LOAD_FAILED;
    engine->sample_wanted |= edge;
    if (edge || kind == EVENT_LOAD_CHANGE)
        core_loop_follow_up(engine);
    load_panel_observe(&engine->loads, &record->event);
    if (engine->settings.test)
        protocol_observe(&engine->protocol, &record->event);
}

struct engine *engine_new(const struct engine_settings *settings)
{
    struct engine *engine = must_alloc(1, sizeof *engine);
    struct stream *stream = &engine->stream;
    engine->settings = *settings;
    engine->analysis = analysis_new((struct sink){distribute, engine});
    stream_init(stream, analysis_sink(engine->analysis));
    engine->clock = run_clock_start(stream, settings->simulated, settings->speed);
    engine->cutoff = cutoff_new(settings->max_temp_c, settings->allow_dead_sensor);
    engine->loads = (struct load_panel){.loader = settings->loader,
                                        .stream = stream,
                                        .refusal = settings->load_refusal,
                                        .count = OWN_SLOT + 1,
                                        .usual_workers = settings->workers,
                                        .workers = settings->workers};
    if (settings->test)
        engine->protocol =
            (struct protocol){*settings->test,       stream, engine->analysis,     &engine->loads,
                              core_loop_take_sample, engine, .until_ms = INT64_MAX};
    recording_switch_init(&engine->recording, stream,
                          run_clock_unpaced(&engine->clock) ? QUEUE_WAITS : QUEUE_DROPS);
    engine->freed_fd = wake_open();
    sem_init(&engine->ended, 0, 0);
    if (pipe2(engine->control_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        give_up("cannot create a pipe: %s", strerror(errno));
    settings->source->read(settings->source, stream,
                           settings->hurried ? HURRIED_PATIENCE_MS : FULL_PATIENCE_MS);
    return engine;
}

struct stream *engine_stream(struct engine *engine)
{
    return &engine->stream;
}

void engine_add_load(struct engine *engine, const struct load_spec *spec)
{
    if (engine->loads.count < MAX_LOAD_SLOTS)
        engine->loads.slots[engine->loads.count++].spec = *spec;
}

static void close_devices(struct engine *engine)
{
    engine->settings.loader->close(engine->settings.loader);
    gpio_bench_close(engine->settings.gpio);
    engine->settings.source->close(engine->settings.source);
}

/* The main thread may be stuck writing to a stalled terminal or pipe. A signal must still end the process. */
static void see_main_thread_out(struct engine *engine)
{
    struct pollfd watched[] = {{engine->freed_fd, POLLIN}, {engine->settings.signal_fd, POLLIN}};
    while (!engine->signalled && poll(watched, COUNT_OF(watched), -1) < 0)
        continue;
    if (wait_readable(engine->freed_fd, FORCED_EXIT_AFTER_MS))
        return;
    if (engine->settings.before_forced_exit)
        engine->settings.before_forced_exit();
    _exit(EXIT_UNUSABLE);
}

static void *run(void *context)
{
    struct engine *engine = context;
    core_loop_run(engine);
    close_devices(engine);
    if (engine->records)
        queue_close(engine->records);
    recording_switch_close(&engine->recording);
    sem_post(&engine->ended);
    see_main_thread_out(engine);
    return NULL;
}

void engine_start(struct engine *engine, struct queue *records, struct destination *record_to,
                  const char *record_path)
{
    if (records)
        model_retell(&engine->stream.model, queue_sink(records));
    engine->records = records;
    if (record_to) {
        engine->recording_shares_disk = engine->settings.record_shares_disk;
        recording_switch_on(&engine->recording, record_to, record_path);
    }
    engine->started = true;
    engine->thread = thread_start("core", run, engine);
}

static void send_control(void *context, const struct control *control)
{
    const struct engine *engine = context;
    /* A full pipe holds some hundreds of key presses already; one more is dropped whole. */
    ssize_t written = write(engine->control_pipe[1], control, sizeof *control);
    (void)written;
}

struct controls engine_controls(struct engine *engine)
{
    return (struct controls){send_control, engine};
}

struct engine_outcome engine_wait(struct engine *engine)
{
    while (sem_wait(&engine->ended) != 0)
        continue;
    return (struct engine_outcome){engine->analysis,
                                   engine->recording.last_path,
                                   engine->recording.failure.text,
                                   engine->loads.refused.text,
                                   engine->asked_to_quit || engine->signalled,
                                   engine->signalled};
}

void engine_free(struct engine *engine)
{
    if (engine->started) {
        wake_send(engine->freed_fd);
        pthread_join(engine->thread, NULL);
    } else {
        close_devices(engine);
        recording_switch_close(&engine->recording);
    }
    close(engine->control_pipe[0]);
    close(engine->control_pipe[1]);
    close(engine->freed_fd);
    sem_destroy(&engine->ended);
    stream_free(&engine->stream);
    analysis_free(engine->analysis);
    free(engine);
}
