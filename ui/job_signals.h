/* The signals that concern the terminal: a new size, Ctrl-Z and its undoing, and whatever would kill us. */
#pragma once

#include "base/common.h"

enum job_signal { JOB_RESIZED = 1, JOB_STOP = 2, JOB_CONTINUED = 4 };

/* Returns a descriptor that is readable when job_signals_take() has something. */
int job_signals_catch(void);
void job_signals_release(void);
unsigned job_signals_take(void);

/* Stops the process as Ctrl-Z would have, and returns when it goes on. */
void job_signals_stop(void);
