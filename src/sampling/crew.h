/* The threads that run jobs.
 *
 * Waking threads is most of what sampling costs, so one worker runs all the quick jobs in turn. A job that
 * overruns keeps that worker, another takes over the rest, and from then on the job runs apart until it is
 * quick again. So does every job that may block.
 */
#pragma once

#include "sampling/probe_job.h"

struct crew {
    pthread_mutex_t lock;   /* guards this, and the shared part of every job */
    struct probe_job *jobs; /* in order of precedence */

    pthread_cond_t work, progress;
    struct probe_job *in_turn; /* the quick job that is running */
    int workers, busy_workers;
    int patience_ms; /* of the caller of crew_await(), while there is one */
    int64_t awaited_since_ms;
    bool closing, abandoned;
};

struct crew *crew_new(void);

/* These need the lock. */
void crew_add(struct crew *crew, struct probe_job *job);

/* Starts what has been asked for, and waits for the answers that can be expected within `patience_ms`. */
void crew_await(struct crew *crew, int patience_ms);

/* Waits on for as long as the process uses the CPU: a slow machine is at work, where a hung device sleeps. */
void crew_await_work(struct crew *crew, int most_ms);

/* Closes every job. One that hangs is left behind, and its worker frees the crew if it ever returns. */
void crew_close(struct crew *crew);
