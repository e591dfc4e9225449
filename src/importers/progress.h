/* Says on stderr how far the reading of a file has come, once it has proved long. */
#pragma once

#include "base/common.h"

struct progress {
    const char *name;
    int64_t due_ms;
    int64_t checked_at; /* bytes */
    bool wanted, terminal, shown;
};

void progress_start(struct progress *progress, const char *name, bool wanted);

/* Cheap enough for every line. `total` is 0 where it is not known. */
void progress_update(struct progress *progress, int64_t done, int64_t total);

/* Leaves the terminal's line empty. */
void progress_end(struct progress *progress);
