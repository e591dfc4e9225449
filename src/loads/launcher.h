/* Real loads, as children of a guardian process that outlives us only to end them. */
#pragma once

#include "loads/loader.h"

/* Costs nothing until a load starts. */
struct loader *launcher_open(void);

/* Whether `path`, which need not exist yet, is on the disk that a disk load in `dir` (or NULL) would use. */
bool launcher_shares_disk(const char *dir, const char *path);

/* main() calls this first. If this process is a guardian it does that work, sets *status and returns true. */
bool launcher_run_helper(int argc, char **argv, int *status);
