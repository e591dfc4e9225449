/* Says on stderr how far the reading of a file has come, once it has proved long. */
#pragma once

#include "base/common.h"

struct read_progress {
    const char *name;
    int64_t due_ms;
    int64_t checked_at; /* bytes */
    bool wanted, terminal, shown;
};

void read_progress_start(struct read_progress *progress, const char *name, bool wanted);

/* Cheap enough for every line. `total` is 0 where it is not known. */
void read_progress_update(struct read_progress *progress, int64_t done, int64_t total);

/* Leaves the terminal's line empty. */
void read_progress_end(struct read_progress *progress);
