/* Where a recorder's records end up: one file, or a store. Only the recorder's thread uses it. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "model/record.h"

struct destination {
    /* Keeps a record in memory. */
    void (*put)(struct destination *self, const struct record *record);
    /* Writes what is kept. After a failure it has lost nothing, and may be called again. */
    int (*write)(struct destination *self, bool sync);
    void (*close)(struct destination *self); /* and frees it */

    bool sparing; /* write only to sync: each write costs a card a commit of its journal */
};

/* Takes over `fd`, an empty file at `path`. */
struct destination *destination_of_file(int fd, const char *path);

/* Appends lines and removes them from the buffer. A failure leaves the file ending in a whole line. */
int destination_append(int fd, struct buffer *lines);
