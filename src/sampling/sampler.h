/* Runs the probes, so that none of them can delay another or the caller, and picks the headline values. */
#pragma once

#include "probes/probe.h"
#include "sampling/source.h"

/* Starts the probes at once. The settings are copied; what they point to must last as long as the process. */
struct source *sampler_open(const struct probe_settings *settings);

/* The same with other probes than the program's own, in order of precedence. The array must last too. */
struct source *sampler_open_with(const struct probe_settings *settings, const struct probe *const *probes,
                                 size_t count);
