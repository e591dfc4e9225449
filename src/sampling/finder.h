/* The job that watches for devices of every class, and starts a job for each probe that wants one. */
#pragma once

#include "sampling/crew.h"

/* A probe's place in `probes`, counted from 1, is its precedence. The array must outlast the crew. */
struct probe_job *finder_new(struct crew *crew, const struct probe_settings *settings,
                             const struct probe *const *probes, size_t count);
