/* Records on their way from one thread to another. */
#pragma once

#include "model/record.h"

struct queue;

enum queue_overflow {
    QUEUE_DROPS, /* never delays the producer: drops and merges as model/backlog.h says */
    QUEUE_WAITS, /* for producers that are not bound to real time */
};

struct queue *queue_new(size_t capacity_bytes, enum queue_overflow overflow);
void queue_free(struct queue *queue);

/* The producer puts records through the sink, and wakes the consumer once a batch. */
struct sink queue_sink(struct queue *queue);
void queue_flush(struct queue *queue);

/* From either side. What is queued can still be drained; later records are discarded. */
void queue_close(struct queue *queue);

/* Readable when there is a batch to drain, or the queue has closed. */
int queue_fd(const struct queue *queue);

/* Delivers what is queued, without waiting. Returns false once the queue is closed and empty. */
bool queue_drain(struct queue *queue, struct sink sink);
