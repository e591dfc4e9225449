/* The groups of CPUs that share a clock, as cpufreq describes them. */
#pragma once

#include "probes/cpu_set.h"

struct cluster {
    char folder[64]; /* of its first policy */
    struct cpu_set cpus;
    value_t min_khz, max_khz;
    value_t base_khz; /* what a PC is rated to hold without turbo; absent elsewhere */

    /* The driver reports what the cores ran at, not what was asked. Such a driver has a policy for each CPU;
     * those with the same range count as one cluster. */
    bool measured;
    struct kernel_file **clocks; /* one for each policy, in kHz */
    size_t clock_count;

    /* Where `clocks` are requests: what the cores' own counters show, in kHz, or NULL. Silent while they
     * idle. */
    struct kernel_file *counted;
};

struct clusters {
    struct cluster *items;
    size_t count;
};

/* Leaves out a policy whose CPUs are all offline. An empty `online` means that it is not known. */
struct clusters clusters_find(struct sysroot *root, const struct cpu_set *online);
void clusters_free(struct clusters *clusters);

/* kHz that a CPU can run at, or else absent. */
value_t cluster_plausible_khz(value_t khz);
