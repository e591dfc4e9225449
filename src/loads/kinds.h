/* What sets each kind of load apart. */
#pragma once

#include "loads/worker.h"

struct load_type {
    const char *process_name;
    bool counted;  /* it has workers, and can be resized */
    bool pinned;   /* each worker is a process of ours, on a CPU of its own; otherwise we start just one */
    bool restarts; /* resizing starts it afresh */

    /* Whether it could start. May be NULL. */
    int (*check)(const struct load_spec *spec, struct error *error);

    /* In the keeper, before workers are added. May be NULL. */
    void (*prepare)(struct job *job);

    /* In the worker. Calls worker_ready(), or replaces the process. */
    int (*run)(struct worker *worker, struct error *error);
};

const struct load_type *load_type_of(enum load_kind kind);
