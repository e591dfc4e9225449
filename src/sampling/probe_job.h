/* One probe at work on one device, and the way from its private stream to the run's. */
#pragma once

#include <pthread.h>

#include "model/backlog.h"
#include "probes/probe.h"

/* In order of rank: a task that is asked for replaces a lesser one that has not started. */
enum task { TASK_NONE, TASK_WATCH, TASK_SAMPLE, TASK_CLOSE };

struct probe_job {
    const struct probe *probe;
    struct probe_settings settings;
    struct device device;
    size_t precedence; /* lower is better */
    pthread_mutex_t *lock;

    /* These belong to whichever worker runs the job. */
    struct stream stream;
    void *state;
    bool opened;

    /* The rest is under the lock. Times are monotonic. */
    struct probe_job *next;
    enum task wanted;
    bool running, answered;
    bool finished;    /* it has nothing more to sample */
    bool retired;     /* its device has gone */
    int64_t asked_ms; /* since when an answer has been owed, while one is */
    int64_t started_ms, answered_ms;
    int64_t took_ms, delay_ms; /* of its latest answer: from the start, and from being asked */
    struct backlog said;       /* what the run has not heard yet */
    value_t *values;           /* of its latest answer */
    size_t value_count;

    struct route *routes; /* by its own series number */
    size_t route_count;
    struct model offer; /* what it offers for the headline */
    int64_t due_ms;     /* of its next sample, in the run's time */
    bool heard;         /* the run has had its first answer */
    bool reported_silent;
};

/* `device` may be NULL. The first task, which opens the probe, is asked for already. */
struct probe_job *probe_job_new(const struct probe *probe, const struct probe_settings *settings,
                                const struct device *device, pthread_mutex_t *lock);
void probe_job_free(struct probe_job *job);

static inline bool probe_job_owes_answer(const struct probe_job *job)
{
    return job->running || job->wanted != TASK_NONE;
}

/* Calls the probe, on a worker and without the lock. All that follows needs the lock. */
void probe_job_run(struct probe_job *job, enum task task);

/* Takes over the values that probe_job_run() left. */
void probe_job_answer(struct probe_job *job, int64_t now_ms);

void probe_job_ask(struct probe_job *job, enum task task, int64_t now_ms);

/* Passes on what the probe has said, and its values unless they are too old by now. `round_ms` is the
 * monotonic time that run->now_ms stands for. */
void probe_job_deliver(struct probe_job *job, struct stream *run, int64_t round_ms, int64_t now_ms);
