#include "recording/recorder.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "recording/output_file.h"

enum {
    QUEUE_BYTES = 1024 * 1024, /* about half an hour of samples */
    HELD_BYTES = 64 * 1024,
    /* A little under the 30 s and 2 s that are promised, since a sync waits for a tick and takes time. */
    SYNC_IDLE_MS = 28500,
    SYNC_LOADED_MS = 1500,
    RETRY_MS = 1000,
    SYNC_EVENT_MS = 500,
    MAX_NAME_TRIES = 1000,
};

struct recorder {
    struct queue *queue;
    pthread_t thread;
    int wake_fd, stop_fd;
    bool patient; /* false where the producer would wait for the disk too, and so for ever */
    bool sparing;
    atomic_bool stopping;
    atomic_int refusal;
    atomic_uint syncs_asked, syncs_done;
    atomic_bool opened, finished; /* publish `path` and `error` */
    char path[TEXT_SIZE];
    int error;

    /* The core thread's. */
    enum urgency urgency;
    int64_t sync_asked_ms;
    size_t held_bytes; /* of samples, since the writer was last woken */

    /* The writer's. */
    struct destination *destination;
};

static int create_dated_file(char path[TEXT_SIZE])
{
    time_t now = time(NULL);
    struct tm local = {0};
    char stem[64];
    localtime_r(&now, &local);
    strftime(stem, sizeof stem, "soaktop-%Y%m%d-%H%M%S", &local);
    for (int attempt = 1; attempt <= MAX_NAME_TRIES; attempt++) {
        text_format(path, TEXT_SIZE, attempt == 1 ? "%s.jsonl" : "%s-%d.jsonl", stem, attempt);
        int fd = output_create(path, &(struct output_rules){0}, NULL);
        if (fd != -EEXIST)
            return fd;
    }
    return -EEXIST;
}

static void keep(void *context, const struct record *record)
{
    struct destination *destination = context;
    destination->put(destination, record);
}

static void tell_refusal(struct recorder *recorder, int code)
{
    if (atomic_exchange(&recorder->refusal, code) != code)
        wake_send(recorder->wake_fd);
}

/* While the disk refuses, the queue is left to fill, and gives up what it would for a disk that stalls. */
static int write_patiently(struct recorder *recorder, bool sync)
{
    int result;
    while ((result = recorder->destination->write(recorder->destination, sync || recorder->refusal)) < 0) {
        if (!recorder->patient || recorder->stopping)
            return result;
        tell_refusal(recorder, -result);
        wait_readable(recorder->stop_fd, RETRY_MS);
    }
    tell_refusal(recorder, 0);
    return 0;
}

static int write_until_closed(struct recorder *recorder)
{
    for (bool open = true; open;) {
        wait_readable(queue_fd(recorder->queue), -1);
        unsigned asked = recorder->syncs_asked;
        open = queue_drain(recorder->queue, (struct sink){keep, recorder->destination});
        int result = write_patiently(recorder, asked != recorder->syncs_done || !open);
        if (result < 0)
            return result;
        /* The core thread waits for a sync only before a load, and a store has none. */
        if (atomic_exchange(&recorder->syncs_done, asked) != asked && !recorder->sparing)
            wake_send(recorder->wake_fd);
        /* The drain may have swallowed the wake-up of a later request. */
        if (asked != recorder->syncs_asked)
            wake_send(queue_fd(recorder->queue));
    }
    return 0;
}

static void *run(void *context)
{
    struct recorder *recorder = context;
    if (!recorder->destination) {
        int fd = create_dated_file(recorder->path);
        if (fd < 0)
            recorder->error = -fd;
        else
            recorder->destination = destination_of_file(fd, recorder->path);
    }
    if (recorder->destination) {
        recorder->opened = true;
        wake_send(recorder->wake_fd);
        recorder->error = -write_until_closed(recorder);
        recorder->destination->close(recorder->destination);
    }
    queue_close(recorder->queue);
    recorder->finished = true;
    wake_send(recorder->wake_fd);
    return NULL;
}

struct recorder *recorder_start(struct destination *destination, const char *path,
                                enum queue_overflow overflow, int wake_fd)
{
    struct recorder *recorder = must_alloc(1, sizeof *recorder);
    recorder->queue = queue_new(QUEUE_BYTES, overflow);
    recorder->destination = destination;
    recorder->patient = overflow == QUEUE_DROPS;
    recorder->stop_fd = wake_open();
    recorder->wake_fd = wake_fd;
    recorder->urgency = URGENCY_NOW;
    if (destination) {
        recorder->sparing = destination->sparing;
        text_copy(recorder->path, sizeof recorder->path, path);
        recorder->opened = true;
    }
    recorder->thread = thread_start("recorder", run, recorder);
    return recorder;
}

static void put(void *context, const struct record *record)
{
    struct recorder *recorder = context;
    if (record->type == RECORD_EVENT && event_infos[record->event.kind].urgency > recorder->urgency)
        recorder->urgency = event_infos[record->event.kind].urgency;
    if (record->type == RECORD_SAMPLE)
        recorder->held_bytes += sizeof *record + record->sample.count * sizeof(value_t);
    sink_put(queue_sink(recorder->queue), record);
}

struct sink recorder_sink(struct recorder *recorder)
{
    return (struct sink){put, recorder};
}

void recorder_flush(struct recorder *recorder, bool loaded)
{
    const int64_t waits_ms[] = {[URGENCY_NONE] = loaded ? SYNC_LOADED_MS : SYNC_IDLE_MS,
                                [URGENCY_SOON] = SYNC_EVENT_MS,
                                [URGENCY_NOW] = 0};
    int64_t now_ms = clock_monotonic_ms();
    bool due = now_ms - recorder->sync_asked_ms >= waits_ms[recorder->urgency];
    if (!due && recorder->sparing && recorder->held_bytes < HELD_BYTES)
        return;
    recorder->held_bytes = 0;
    if (!due) {
        queue_flush(recorder->queue);
        return;
    }
    recorder->urgency = URGENCY_NONE;
    recorder->sync_asked_ms = now_ms;
    recorder->syncs_asked++;
    wake_send(queue_fd(recorder->queue));
}

struct recorder_state recorder_state(struct recorder *recorder)
{
    struct recorder_state state = {.finished = recorder->finished, .refusal = recorder->refusal};
    state.synced = recorder->urgency != URGENCY_NOW && recorder->syncs_done == recorder->syncs_asked;
    if (recorder->opened)
        text_copy(state.path, sizeof state.path, recorder->path);
    if (state.finished)
        state.error = recorder->error;
    return state;
}

void recorder_stop(struct recorder *recorder)
{
    recorder->stopping = true;
    wake_send(recorder->stop_fd);
    queue_close(recorder->queue);
}

void recorder_free(struct recorder *recorder)
{
    pthread_join(recorder->thread, NULL);
    queue_free(recorder->queue);
    close(recorder->stop_fd);
    free(recorder);
}
