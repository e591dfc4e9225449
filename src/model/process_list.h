/* Every process, for whoever is looking now. It passes beside the records, because it is never recorded.
 * Safe from any thread.
 */
#pragma once

#include <pthread.h>

#include "base/common.h"

enum { PROCESS_NAME_SIZE = 32, PROCESS_USER_SIZE = 16 };

struct process_row {
    int pid;
    bool own;                                              /* soaktop, or one of its loads */
    char name[PROCESS_NAME_SIZE], user[PROCESS_USER_SIZE]; /* clean text; the user may be "" */
    double cpu_percent, memory_mib;                        /* of one CPU, and resident; NAN if not known */
};

struct process_rows {
    struct process_row *items;
    size_t count;
    int64_t sampled_ms; /* on the probe's clock, which is not the run's */
    int64_t age_ms;     /* at the latest sample */
    bool outdated;      /* a later sample had no scan */
};

enum process_order { PROCESSES_BY_CPU, PROCESSES_BY_MEMORY };

/* Start it as {.lock = PTHREAD_MUTEX_INITIALIZER}. */
struct process_list {
    pthread_mutex_t lock;
    bool wanted, followed;
    struct process_rows rows;
};

/* The list is kept up while it is wanted. These take a NULL list too. */
void process_list_want(struct process_list *list, bool wanted);

/* From now on the list keeps the latest scan that is made for any reason, and is owed one to begin with. */
void process_list_follow(struct process_list *list);

enum process_demand {
    PROCESSES_UNSEEN,
    PROCESSES_FOLLOWED,
    PROCESSES_OWED, /* followed, and not yet scanned */
    PROCESSES_WANTED,
};

enum process_demand process_list_demand(struct process_list *list);

/* Takes over the rows. Those of a sample without a scan have NULL items. */
void process_list_replace(struct process_list *list, struct process_rows rows);

/* A copy, whose items the caller frees. It is empty if the rows are outdated. */
struct process_rows process_list_copy(struct process_list *list);

/* Likewise the first `most` by CPU, or by memory if they are outdated. */
struct process_rows process_list_leaders(struct process_list *list, size_t most);

/* Keeps the rows that have `text` in their name or user, in any case, or whose id starts with it. */
void process_rows_filter(struct process_rows *rows, const char *text);
void process_rows_sort(struct process_rows rows, enum process_order order);
