/* A process that does a load's work: one of our own loops, or another program. */
#pragma once

#include <sys/types.h>

#include "loads/protocol.h"

struct worker {
    const struct job *job;
    uint32_t load;
    int index;
    int cpu; /* that it is meant to run on */
    int ready_fd;

    struct reading reading; /* the load adds to this, and worker_send_reading() empties it */
    double began_s, reading_since_s, reading_since_cpu_s, wrong_result_s;
};

/* Any may be -1. */
struct worker_fds {
    int input, output, error;
    int gate;  /* a pipe: the work begins when it ends */
    int ready; /* a pipe: gets a struct error if the load cannot start, and is closed if it can */
};

/* Forks, and runs the job's load in a process group of its own. Returns the process id, or -errno. */
pid_t worker_start(struct worker *worker, struct worker_fds fds);

/* The rest is for the worker itself. A failure before this call refuses the load; one after it fails it. */
void worker_ready(struct worker *worker);

/* Monotonic, to the nanosecond. */
double worker_seconds(void);
double worker_cpu_seconds(void);

/* Starts the time of the next reading, leaving out whatever went before. */
void worker_begin_readings(struct worker *worker);

/* Twice a second, and sooner at first so that a short run has a score. */
bool worker_reading_due(const struct worker *worker, double now_s);
void worker_send_reading(struct worker *worker, double now_s);

/* `where` is the event's subject. Repeats are held back, so that a broken board floods nothing. */
void worker_wrong_result(struct worker *worker, const char *where);

void worker_send_result(const struct worker *worker, struct result result);
