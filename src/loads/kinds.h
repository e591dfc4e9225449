/* What sets each kind of load apart. */
#pragma once

#include "loads/scores.h"
#include "loads/worker.h"

struct load_type {
    const char *process_name;
    const char
        *name; /* its events' subject; --load takes it unless it has phases. NULL if the user names it */
    const char *bench; /* as `bench` takes it, or NULL */
    bool counted;      /* it has workers, and can be resized */
    bool pinned;   /* each worker is a process of ours, on a CPU of its own; otherwise we start just one */
    bool restarts; /* resizing starts it afresh */
    bool yields;   /* to a user's load of the same name, which older settings may hold */

    /* Whether it could start: asked before a test, and again in the worker. May be NULL. */
    int (*check)(const struct load_spec *spec, struct error *error);

    /* Asked only before a test, since a worker would find the room taken by its fellows. May be NULL. */
    int (*check_room)(const struct load_spec *spec, struct error *error);

    /* In the keeper, before workers are added. May be NULL. */
    void (*prepare)(struct job *job);

    /* In the worker. Calls worker_ready(), or replaces the process. */
    int (*run)(struct worker *worker, struct error *error);

    /* The rest is for the core thread, and may be left out. */
    enum role rate;  /* the live series of its readings, in 1e9 a second */
    enum role clock; /* with this, the rate and the clock are also given for each CPU */
    void (*describe)(struct stream *stream); /* says its facts, before each sample */
    void (*score)(struct stream *stream, const struct averages *averages); /* at its end */

    /* A load that has phases scores each of its results, and ends by itself. */
    void (*score_phase)(struct stream *stream, const struct result *result, const char *device);
};

const struct load_type *load_type_of(enum load_kind kind);

/* The CPUs that are online, or failing that our own. Returns how many, never 0. */
int machine_cpus(struct cpu_list *cpus, const struct model *model);

/* Those that workers take: the same, unless the run.cpus fact chooses. */
int load_cpus(struct cpu_list *cpus, const struct model *model);

/* Not while it is pulsed, or on one core in a plan: its score would replace that of the board at full work.
 */
bool load_is_scored(const struct model *model);

/* For lists like "burn, disk". Takes the next name off; *list becomes NULL after the last. */
const char *load_list_next(const char **list, char name[ID_SIZE]);
bool load_listed(const char *list, const char *name);

/* Says why a load could not start, before a test spends its idle time. May touch the disk. */
int load_check(const struct load_spec *spec, struct error *error);
