/* Runs the probes, so that none of them can delay another or the caller, and picks the headline values. */
#pragma once

#include "probes/probe.h"
#include "sampling/source.h"

/* Starts the probes at once. The settings are copied; what they point to must last as long as the process. */
struct source *sampler_open(const struct probe_settings *settings);
