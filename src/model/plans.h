/* Plans: named lists of steps that a test runs for one verdict. */
#pragma once

#include "base/clock.h"

enum { MAX_PLAN_STEPS = 32, STEP_NAME_SIZE = 32 };

struct load_spec;

struct plan_step {
    const char *name;                 /* NULL only in a plain test, which has one step */
    const char *loads;                /* as --load takes them, or NULL */
    int64_t load_ms;                  /* TIME_UNKNOWN to let a load end by itself */
    bool settle;                      /* end earlier, once the temperature has stopped rising */
    bool step_cores;                  /* load_ms and settle then apply to each number of workers */
    const struct load_spec *own_load; /* a command or benchmark beside them, or NULL */
    int64_t pulse_ms;                 /* on for this long, then off for as long; 0 for a steady load */
    const char *cpus;                 /* a kernel list, or NULL for all */
    bool each_core;                   /* one worker on each of them in turn, and they share load_ms */
    double memory_percent;            /* for the memory load, unless --memory is given; 0 for its default */
};

struct plan {
    const char *name, *summary;
    const struct plan_step *steps; /* one that settles has no length until plan_fit() */
    size_t step_count;
};

extern const struct plan builtin_plans[];
extern const size_t builtin_plan_count;

/* The user's `own` plans win over ours. Returns NULL, and fills `error`, for a name that is none. */
const struct plan *plan_find(const char *name, const struct plan *own, size_t own_count, struct error *error);
bool plan_is_builtin(const struct plan *plan);

/* Of the steps that have a fixed length. */
int64_t plan_length_ms(const struct plan *plan);

/* Copies the steps, ready to run. Those of a fixed length are scaled to `length_ms` in all, unless that is
 * TIME_UNKNOWN. The others get `longest_settle_ms`. */
void plan_fit(const struct plan *plan, int64_t length_ms, int64_t longest_settle_ms,
              struct plan_step steps[MAX_PLAN_STEPS]);
