/* A copy of all that the probes look at, which becomes a sysroot of its own. */
#pragma once

#include "probes/sysroot.h"

struct snapshot;

/* Starts to observe `root`. */
struct snapshot *snapshot_start(struct sysroot *root);

/* Writes what was seen, less what identifies the machine, into the empty folder `dir`. Returns the number
 * of files or -errno. Later sights are ignored, so a probe that hangs may outlast the call. */
int snapshot_write(struct snapshot *snapshot, const char *dir);
