/* How much memory a load may take without driving the machine into swap. */
#pragma once

#include "loads/protocol.h"

/* Bytes: the least of what the kernel and each of our cgroups can spare. `root` is "" outside tests. */
int64_t memory_available(const char *root);

/* Sets the job's available_bytes: to that, or less if the stream describes another board that has less. */
void memory_take_stock(struct job *job);

/* Bytes for each worker, where the user named no size. */
int64_t memory_share(int64_t available, int workers);

/* The bytes of `available` that no size may take. */
int64_t memory_reserve(int64_t available);

/* Sets the bytes for each worker, or says why the size cannot be had. */
int memory_allot(struct memory_size size, int64_t available, int workers, int64_t *bytes,
                 struct error *error);

/* Untouched memory, on huge pages where there are any, for the rest of the process's life. NULL if refused.
 */
void *memory_map(size_t bytes);

/* Should memory run out all the same, the kernel kills the caller rather than the user's programs. */
void memory_volunteer_for_oom(void);
