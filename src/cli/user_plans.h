/* The user's own plans, from the lines of [plan NAME] in the settings. */
#pragma once

#include "cli/options.h"

/* Adds a step, "[NAME:] LOADS TIME [pulse T] [cpus LIST]", to a plan. The user's loads must be known. */
int user_plans_add_step(struct options *options, const char *plan_name, const char *line,
                        struct error *error);

/* Ours or the user's. Returns NULL, and fills `error`, for a name that is none. */
const struct plan *user_plans_find(const struct options *options, const char *name, struct error *error);
