/* The bytes of a file or pipe, unpacked if they are gzip. */
#pragma once

#include <sys/types.h>

#include "importers/gunzip.h"

enum { CHUNK_BYTES = 32 << 10 };

struct bytes {
    int fd;
    bool started, packed;
    int64_t taken, total; /* from the descriptor, and in it: 0 for a pipe */
    int64_t waited_ms;
    struct gunzip gunzip;
    unsigned char chunk[CHUNK_BYTES];
};

/* Owns `fd`, and reads nothing yet. */
struct bytes *bytes_open(int fd);
void bytes_close(struct bytes *bytes);

/* Waits for one byte at least. Returns their number, 0 at the end, or -errno with the cause alone. */
ssize_t bytes_read(struct bytes *bytes, char *out, size_t size, struct error *error);

/* Whether bytes_read() would return with no wait to speak of. */
bool bytes_ready(struct bytes *bytes);
