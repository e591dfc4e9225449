/* The signals that end a run, as a descriptor. */
#pragma once

#include "base/common.h"

/* Blocks SIGINT, SIGTERM, SIGQUIT and SIGHUP in the calling thread, and returns a descriptor that is readable
 * once one has come. SIGHUP stays ignored if it was, as under nohup. Call it before any thread starts.
 */
int signals_open(void);

/* The number of a waiting signal, or 0. */
int signals_take(int fd);
