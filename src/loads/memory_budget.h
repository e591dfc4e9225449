/* How much memory a load may take without driving the machine into swap. */
#pragma once

#include "base/common.h"

/* Bytes: the least of what the kernel and each of our cgroups can spare. `root` is "" outside tests. */
int64_t memory_available(const char *root);

/* Bytes for each worker. */
int64_t memory_share(int64_t available, int workers);

/* Should memory run out all the same, the kernel kills the caller rather than the user's programs. */
void memory_volunteer_for_oom(void);
