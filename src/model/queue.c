#include "model/queue.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/thread.h"
#include "model/backlog.h"

struct queue {
    pthread_mutex_t lock;
    pthread_cond_t drained;
    struct backlog backlog; /* under the lock */
    enum queue_overflow overflow;
    int wake;
    bool closed;
};

struct queue *queue_new(size_t capacity_bytes, enum queue_overflow overflow)
{
    struct queue *queue = must_alloc(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->drained, NULL);
    backlog_init(&queue->backlog, capacity_bytes);
    queue->overflow = overflow;
    queue->wake = wake_open();
    return queue;
}

void queue_free(struct queue *queue)
{
    if (!queue)
        return;
    close(queue->wake);
    backlog_free(&queue->backlog);
    pthread_cond_destroy(&queue->drained);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static void put(void *context, const struct record *record)
{
    struct queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (queue->overflow == QUEUE_WAITS && backlog_is_full(&queue->backlog) && !queue->closed) {
        wake_send(queue->wake);
        pthread_cond_wait(&queue->drained, &queue->lock);
    }
    if (!queue->closed)
        backlog_add(&queue->backlog, record);
    pthread_mutex_unlock(&queue->lock);
}

struct sink queue_sink(struct queue *queue)
{
    return (struct sink){put, queue};
}

void queue_flush(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool waiting = queue->backlog.batch.count > 0;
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
    struct batch batch = backlog_take(&queue->backlog);
    pthread_cond_broadcast(&queue->drained);
    pthread_mutex_unlock(&queue->lock);

    batch_deliver(batch, sink);
    return open;
}
