/* Ending all that a process has started, however indirectly. Only for callers of process_supervise() inside
 * the guardian's session, where a descendant's process group holds nobody else's processes. */
#pragma once

#include "base/common.h"

enum {
    KILL_PATIENCE_MS = 250, /* past this, a killed process is stuck in the kernel or is another user's */
    KILL_FOR_EVER = -1,
};

void descendants_signal(int number);

/* Sends SIGTERM to each, and reaps for up to `ms`, or until together they have used `cpu_ms` more. */
void descendants_ask_to_end(int ms, int cpu_ms);

/* Kills and reaps, again and again for up to `ms`. Returns whether none is left. */
bool descendants_kill(int ms);
