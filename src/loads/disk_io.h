/* Queued direct I/O on the test file. Each page carries a mark of its place, which reads check. */
#pragma once

#include <libaio.h>

#include "loads/latency.h"

enum { DISK_PAGE = 4096, MAX_DISK_DEPTH = 32 };

struct disk_pattern {
    bool write, random;
    int block_bytes; /* whole pages, dividing the file */
    int depth;
};

struct disk_io {
    int fd;
    int64_t file_bytes;
    int64_t position; /* of the next sequential block */
    uint64_t random;
    io_context_t queue;
    char *buffers;
};

struct disk_outcome {
    double seconds, cpu_seconds;
    struct latencies latencies; /* one for each block */
    bool wrong_data;
};

/* `buffer_bytes` must hold the blocks that any pattern has in flight. There is no close: the process ends. */
int disk_io_open(struct disk_io *io, int fd, int64_t file_bytes, size_t buffer_bytes, struct error *error);

/* Issues blocks for `seconds`, or if that is 0 as many as the file has, and waits for them all. */
int disk_io_run(struct disk_io *io, struct disk_pattern pattern, double seconds, struct disk_outcome *outcome,
                struct error *error);
