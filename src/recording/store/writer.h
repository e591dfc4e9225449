/* Writes a run into a store, as segments that each open alone. */
#pragma once

#include "recording/destination.h"
#include "recording/store/upkeep.h"

struct store_settings {
    const char *path; /* must outlast the writer */
    int64_t most_bytes;
    int64_t segment_bytes; /* before packing; 0 for what suits `most_bytes` */
    bool simulated;        /* its time is not this machine's, so the run counts as a boot of its own */
    digest_fn *digest;     /* or NULL */
};

/* Fails if the folder has a writer, or is one that could never be written. A disk that is full or read-only
 * may recover, and only fails the writes.
 */
struct destination *store_writer_open(const struct store_settings *settings, struct error *error);
