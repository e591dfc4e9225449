#include "recording/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "recording/encoder.h"
#include "recording/output_file.h"

enum {
    QUEUE_BYTES = 1024 * 1024, /* about half an hour of samples */
    SYNC_IDLE_MS = 30000,
    SYNC_LOADED_MS = 2000,
    SYNC_EVENT_MS = 500,
    MAX_NAME_TRIES = 1000,
};

struct recorder {
    struct queue *queue;
    pthread_t thread;
    int wake_fd;
    atomic_uint syncs_asked, syncs_done;
    atomic_bool opened, finished; /* publish `path` and `error` */
    char path[TEXT_SIZE];
    int error;

    /* The core thread's. */
    enum urgency urgency;
    int64_t sync_asked_ms;

    /* The writer's. */
    int fd;
    struct encoder encoder;
    struct buffer lines;
    off_t size;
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

/* A new file's name survives a power cut only once its folder is synced. */
static void sync_folder(const char *path)
{
    char copy[TEXT_SIZE];
    int fd = open(dirname(text_copy(copy, sizeof copy, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

static void encode(void *context, const struct record *record)
{
    struct recorder *recorder = context;
    encoder_put(&recorder->encoder, record, &recorder->lines);
}

/* After a failed write, leaves the file ending in a whole line. */
static void cut_torn_line(struct recorder *recorder)
{
    struct stat file;
    if (fstat(recorder->fd, &file) != 0 || file.st_size <= recorder->size ||
        file.st_size - recorder->size > (off_t)recorder->lines.length)
        return;
    const char *end = memrchr(recorder->lines.data, '\n', (size_t)(file.st_size - recorder->size));
    if (ftruncate(recorder->fd, recorder->size + (end ? end + 1 - recorder->lines.data : 0)) == 0)
        fdatasync(recorder->fd);
}

static int write_until_closed(struct recorder *recorder)
{
    for (bool open = true; open;) {
        wait_readable(queue_fd(recorder->queue), -1);
        unsigned asked = recorder->syncs_asked;
        open = queue_drain(recorder->queue, (struct sink){encode, recorder});
        int result = output_write_all(recorder->fd, recorder->lines.data, recorder->lines.length);
        if (result < 0) {
            cut_torn_line(recorder);
            return result;
        }
        recorder->size += (off_t)recorder->lines.length;
        buffer_clear(&recorder->lines);

        if (asked != recorder->syncs_done || !open) {
            if (fdatasync(recorder->fd) != 0 && errno != EINVAL)
                return -errno;
            if (recorder->syncs_done == 0)
                sync_folder(recorder->path);
            recorder->syncs_done = asked;
            wake_send(recorder->wake_fd);
        }
        /* The drain may have swallowed the wake-up of a later request. */
        if (asked != recorder->syncs_asked)
            wake_send(queue_fd(recorder->queue));
    }
    return 0;
}

static void *run(void *context)
{
    struct recorder *recorder = context;
    if (recorder->fd < 0)
        recorder->fd = create_dated_file(recorder->path);
    if (recorder->fd < 0) {
        recorder->error = -recorder->fd;
    } else {
        recorder->opened = true;
        wake_send(recorder->wake_fd);
        recorder->error = -write_until_closed(recorder);
        close(recorder->fd);
    }
    queue_close(recorder->queue);
    recorder->finished = true;
    wake_send(recorder->wake_fd);
    return NULL;
}

struct recorder *recorder_start(int fd, const char *path, enum queue_overflow overflow, int wake_fd)
{
    struct recorder *recorder = must_alloc(1, sizeof *recorder);
    recorder->queue = queue_new(QUEUE_BYTES, overflow);
    recorder->fd = fd;
    recorder->wake_fd = wake_fd;
    recorder->urgency = URGENCY_NOW;
    if (fd >= 0) {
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
    if (now_ms - recorder->sync_asked_ms < waits_ms[recorder->urgency]) {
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
    struct recorder_state state = {.finished = recorder->finished};
    state.synced = recorder->urgency != URGENCY_NOW && recorder->syncs_done == recorder->syncs_asked;
    if (recorder->opened)
        text_copy(state.path, sizeof state.path, recorder->path);
    if (state.finished)
        state.error = recorder->error;
    return state;
}

void recorder_stop(struct recorder *recorder)
{
    queue_close(recorder->queue);
}

void recorder_free(struct recorder *recorder)
{
    pthread_join(recorder->thread, NULL);
    queue_free(recorder->queue);
    buffer_free(&recorder->lines);
    free(recorder);
}
