/* What `test` and `bench` share: run a plan, show its progress, give the verdict. */
#pragma once

#include "commands/session.h"

/* Lengths for what the options leave open. `load_ms` may be TIME_UNKNOWN, as in a plan. */
struct test_plan soak_plan(const struct options *options, int64_t idle_ms, int64_t load_ms, int64_t cool_ms);

/* Returns the exit status. */
int soak_run(const struct options *options, const struct session_plan *plan);
