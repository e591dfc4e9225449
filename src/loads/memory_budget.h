/* How much memory a load may take without driving the machine into swap. */
#pragma once

#include "loads/protocol.h"

/* Bytes: the least of what the kernel and each of our cgroups can spare. `root` is "" outside tests. */
int64_t memory_available(const char *root);

/* The same, or less if the board that the stream describes has less. */
int64_t memory_available_to(const struct job *job);

/* Bytes for each worker. */
int64_t memory_share(int64_t available, int workers);

/* Untouched memory, on huge pages where there are any, for the rest of the process's life. NULL if refused.
 */
void *memory_map(size_t bytes);

/* Should memory run out all the same, the kernel kills the caller rather than the user's programs. */
void memory_volunteer_for_oom(void);
