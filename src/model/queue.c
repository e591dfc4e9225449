#include "model/queue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "base/thread.h"

enum { ESSENTIAL_ROOM = 8 /* times the capacity */ };

/* Each entry is a struct record, then its values or strings, padded to keep the next one aligned. */
struct queue {
    pthread_mutex_t lock;
    pthread_cond_t drained;
    struct buffer filling;  /* under the lock */
    struct buffer draining; /* the consumer's */
    size_t capacity;
    enum queue_overflow overflow;
    int64_t dropped;
    int wake;
    bool closed;
};

struct queue *queue_new(size_t capacity_bytes, enum queue_overflow overflow)
{
    struct queue *queue = must_alloc(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->drained, NULL);
    queue->capacity = capacity_bytes;
    queue->overflow = overflow;
    queue->wake = wake_open();
    return queue;
}

void queue_free(struct queue *queue)
{
    if (!queue)
        return;
    close(queue->wake);
    buffer_free(&queue->filling);
    buffer_free(&queue->draining);
    pthread_cond_destroy(&queue->drained);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static size_t padding(size_t length)
{
    return -length % sizeof(value_t);
}

static void pack(struct buffer *out, struct record record)
{
    static const char zeros[sizeof(value_t)];
    buffer_add(out, &record, sizeof record);
    if (record.type == RECORD_SAMPLE)
        buffer_add(out, record.sample.values, record.sample.count * sizeof(value_t));
    const char **strings[RECORD_STRINGS];
    for (size_t i = 0, count = record_strings(&record, strings); i < count; i++)
        buffer_add(out, *strings[i], strlen(*strings[i]) + 1);
    buffer_add(out, zeros, padding(out->length));
}

/* Returns the offset of the next entry. */
static size_t unpack(const struct buffer *in, size_t at, struct record *record)
{
    memcpy(record, in->data + at, sizeof *record);
    at += sizeof *record;
    if (record->type == RECORD_SAMPLE) {
        record->sample.values = (const void *)(in->data + at);
        at += record->sample.count * sizeof(value_t);
    }
    const char **strings[RECORD_STRINGS];
    for (size_t i = 0, count = record_strings(record, strings); i < count; i++) {
        *strings[i] = in->data + at;
        at += strlen(*strings[i]) + 1;
    }
    return at + padding(at);
}

static void confess_gap(struct queue *queue, int64_t t_ms)
{
    if (!queue->dropped)
        return;
    char text[ID_SIZE];
    text_format(text, sizeof text, "%lld samples dropped: the output was stalled", (long long)queue->dropped);
    pack(&queue->filling,
         (struct record){RECORD_EVENT, .event = {t_ms, EVENT_GAP, "", queue->dropped, text}});
    queue->dropped = 0;
}

static bool must_drop(const struct queue *queue, const struct record *record)
{
    return queue->overflow == QUEUE_DROPS && record->type == RECORD_SAMPLE &&
           queue->filling.length >= queue->capacity * (record->sample.essential ? ESSENTIAL_ROOM : 1);
}

static void put(void *context, const struct record *record)
{
    struct queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (queue->overflow == QUEUE_WAITS && queue->filling.length >= queue->capacity && !queue->closed) {
        wake_send(queue->wake);
        pthread_cond_wait(&queue->drained, &queue->lock);
    }
    if (must_drop(queue, record)) {
        queue->dropped++;
    } else if (!queue->closed) {
        if (record->type == RECORD_SAMPLE)
            confess_gap(queue, record->sample.t_ms);
        else if (record->type == RECORD_EVENT && record->event.kind == EVENT_END)
            confess_gap(queue, record->event.t_ms);
        pack(&queue->filling, *record);
    }
    pthread_mutex_unlock(&queue->lock);
}

struct sink queue_sink(struct queue *queue)
{
    return (struct sink){put, queue};
}

void queue_flush(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool waiting = queue->filling.length > 0;
    pthread_mutex_unlock(&queue->lock);
    if (waiting)
        wake_send(queue->wake);
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->drained);
    wake_send(queue->wake);
    pthread_mutex_unlock(&queue->lock);
}

int queue_fd(const struct queue *queue)
{
    return queue->wake;
}

bool queue_drain(struct queue *queue, struct sink sink)
{
    pthread_mutex_lock(&queue->lock);
    bool open = !queue->closed;
    if (open)
        wake_clear(queue->wake);
    struct buffer batch = queue->filling;
    queue->filling = queue->draining;
    queue->draining = batch;
    pthread_cond_broadcast(&queue->drained);
    pthread_mutex_unlock(&queue->lock);

    for (size_t at = 0; at < batch.length;) {
        struct record record;
        at = unpack(&batch, at, &record);
        sink_put(sink, &record);
    }
    buffer_clear(&queue->draining);
    return open;
}
