/* The process that runs a meter's command again and again, and ends it, with all that it started, when
 * soaktop ends in any way. */
#pragma once

#include "probes/command_meter.h"

struct meter_job {
    enum meter_kind kind;
    const char *command;
    int period_ms; /* from one start of the command to the next */
    int hold_ms;   /* how long a reading is good for */
};

/* For a child straight after fork(), with every signal blocked. It lasts until the other end of `lifeline` is
 * closed. `news` is both ends of a non-blocking pipe. */
_Noreturn void meter_keeper_run(const struct meter_job *job, int lifeline, const int news[2]);
