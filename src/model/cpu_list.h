/* The kernel's lists of CPUs: "0,2-3" or "0 1 2 3". */
#pragma once

#include "base/common.h"

enum { MAX_CPUS = 1024 };

struct cpu_list {
    uint16_t numbers[MAX_CPUS];
    int count;
};

/* For a list that a user typed: whether it is one, with no CPU twice and none past MAX_CPUS. */
bool cpu_list_is_valid(const char *text);

bool cpu_list_has(const struct cpu_list *list, int cpu);

/* NULL or anything that is no list gives an empty one. Returns the count. */
int cpu_list_parse(struct cpu_list *list, const char *text);
