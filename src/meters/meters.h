/* The commands that read a wall meter and a room thermometer, each under a keeper process. */
#pragma once

#include <sys/types.h>

#include "probes/command_meter.h"

/* Zero-initialised, it has none. */
struct meters {
    int news_fds[METER_KINDS]; /* for the probes, or 0. Never closed, since a probe may outlast the run */
    int lifelines[METER_KINDS];
    pid_t keepers[METER_KINDS];
};

/* A command may be NULL. Call meters_stop() even on failure. */
int meters_start(struct meters *meters, const char *const commands[METER_KINDS], int64_t interval_ms,
                 struct error *error);

/* Gives the commands a few seconds, so that the first sample has their readings. */
void meters_await(const struct meters *meters);
void meters_stop(struct meters *meters);
