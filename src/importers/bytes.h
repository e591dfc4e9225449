/* The bytes of a file or pipe, unpacked if they are gzip. */
#pragma once

#include <sys/types.h>

#include "base/common.h"

struct bytes;

/* Owns `fd`, and reads nothing yet. */
struct bytes *bytes_open(int fd);
void bytes_close(struct bytes *bytes);

/* Waits for one byte at least. Returns their number, 0 at the end, or -errno with the cause alone. */
ssize_t bytes_read(struct bytes *bytes, char *out, size_t size, struct error *error);

/* Whether bytes_read() would return with no wait to speak of. */
bool bytes_ready(struct bytes *bytes);

/* Whether the end came early, in a gzip file that is cut. */
bool bytes_cut_short(const struct bytes *bytes);

/* How many have been taken from the descriptor, and how many it holds: 0 for a pipe. */
int64_t bytes_taken(const struct bytes *bytes);
int64_t bytes_total(const struct bytes *bytes);
