/* What a forked process does to shed its parent's state. */
#pragma once

#include "base/common.h"

enum { MAX_KEPT_FDS = 8 };

/* Makes fds[N] descriptor N, or /dev/null where it is -1, and closes all others. Only 0 to 2 survive an
 * exec. Safe after a fork among threads. */
void process_keep_fds(const int *fds, int count);

/* Default dispositions, and nothing blocked. */
void process_reset_signals(void);

/* Makes us the parent of our descendants' orphans, and blocks every signal. Returns a signalfd for SIGCHLD
 * and the requests to end, or -1. */
int process_supervise(const char *name);

/* Empties that descriptor. Returns whether we were asked to end. */
bool process_asked_to_end(int signal_fd);

/* "exit status 3" or "killed by signal 9 (Killed)". Returns the status as a shell would give it. */
int process_describe_exit(char *out, size_t size, int wait_status);
