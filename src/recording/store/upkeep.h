/* Packs a store's finished segments, digests them, and deletes the oldest. A power cut may come at any point:
 * a file takes its name only once it is whole, and the next round finishes whatever is left.
 */
#pragma once

#include "base/buffer.h"

/* Reads a finished segment from `fd`, which it closes, and adds what to keep beside it. It runs on a thread
 * of the store's own. Adding nothing means no digest.
 */
typedef void digest_fn(int fd, const char *name, struct buffer *digest);

struct upkeep {
    int folder;
    int64_t first_open; /* the number of the first segment to leave alone */
    int64_t most_bytes; /* for all before it */
    digest_fn *digest;  /* or NULL */
};

/* What fails, as on a full disk, is left for the next round. */
void upkeep_run(const struct upkeep *upkeep);
