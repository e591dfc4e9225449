/* Sets of CPUs. */
#pragma once

#include "model/cpu_list.h"
#include "model/record.h"
#include "probes/sysroot.h"

#define CPU_FOLDER "/sys/devices/system/cpu"

struct cpu_set {
    uint32_t words[MAX_CPUS / 32];
};

static inline bool cpu_set_has(const struct cpu_set *set, int cpu)
{
    return set->words[cpu / 32] >> cpu % 32 & 1;
}

static inline void cpu_set_add(struct cpu_set *set, int cpu)
{
    set->words[cpu / 32] |= 1U << cpu % 32;
}

/* Adds the CPUs of a kernel list, which may be NULL. Returns whether it named any. */
bool cpu_set_add_list(struct cpu_set *set, const char *text);

/* The lowest CPU, or -1. */
int cpu_set_first(const struct cpu_set *set);

bool cpu_set_equals(const struct cpu_set *set, const struct cpu_set *other);
bool cpu_set_overlaps(const struct cpu_set *set, const struct cpu_set *other);

/* "0,2-3". Returns `out`. */
char *cpu_set_text(const struct cpu_set *set, char out[TEXT_SIZE]);
