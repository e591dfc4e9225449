/* What the checks share. verdict.c holds their table, and adds the incidents that fail each. */
#pragma once

#include <math.h>

#include "base/text.h"
#include "verdict/figures.h"
#include "verdict/verdict.h"

#define LONGEST_HOLE_S 15.0 /* a slow-down that fails a run would fit in it */
#define NEARLY_ALL 0.9
#define SHORTEST_TIMING_S 15.0 /* for timings that have only each other to be held against */
#define TOO_SHORT_TO_TIME \
    "no rated clock is known, and the timed clock needs 20 s of load to show that it holds"
#define TOO_BRIEF_TO_FAIL "too brief to fail, and too much to pass, so load it for longer"

typedef struct ruling check_fn(const struct model *model, const struct summary *summary);

check_fn check_coverage, check_load, check_heat, check_power, check_speed, check_devices, check_results;

/* The last word of the coverage check, on a run that would pass: whether anything recorded says otherwise. */
check_fn check_witnesses;

struct ruling check_limit(const struct limit *limit, const struct figure_source *source);

struct ruling ruling_of(enum verdict result, const char *format, ...) PRINTF_LIKE(2, 3);
#define ruling_add(ruling, ...) text_append((ruling)->evidence, sizeof(ruling)->evidence, __VA_ARGS__)

/* The failure of a run that had episodes of this cause. */
struct ruling ruling_of_throttling(const struct summary *summary, enum cause cause);

/* The share of its time that a load idled, if that is too much to count as a load; else 0. */
double load_idle_share(struct busy_time workers, struct busy_time others);

/* Parts of the load and speed checks. Each gives a doubt, or a pass with no evidence. */
struct ruling check_steps_loaded(const struct model *model, const struct summary *summary);
struct ruling check_steps_speed(const struct summary *summary, bool flags_clear);
struct ruling check_steps_dips(const struct summary *summary);
struct ruling check_pulse_ends(struct clock_time time);
