/* Follows every process at the least cost. Only /proc/PID/stat is read: never a command line. */
#pragma once

#include <time.h>

#include "model/process_list.h"
#include "probes/sysroot.h"

struct process {
    struct process_row row;
    int parent;
    bool kernel_thread, placed; /* `placed`: row.own is settled */
    bool has_clock;
    clockid_t clock;
    uid_t user;
    uint64_t started;       /* ticks after boot, which tells it from a later process with its id */
    double cpu_s, reaped_s; /* its own time, and that of the children that it has waited for */
    double spent_s;         /* since the scan before; NAN if there was none */
};

struct process_table {
    struct sysroot *root;
    struct kernel_file *load_average, *users;
    struct process *items; /* by id */
    size_t count;
    int self;
    bool use_clocks;
    long newest_pid; /* when /proc was last listed */
    unsigned scans;
};

/* `root` must outlive the table. */
void process_table_open(struct process_table *table, struct sysroot *root);
void process_table_close(struct process_table *table);

/* `seconds` since the scan before, or NAN if this one only sets the counts to start from. Users, and the
 * memory of sleeping processes, are kept up only `in_full`. */
void process_table_scan(struct process_table *table, double seconds, bool in_full);
