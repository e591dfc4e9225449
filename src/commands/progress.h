/* A test's progress as lines on stderr, where there is no dashboard. */
#pragma once

#include "analysis/analysis.h"
#include "base/buffer.h"

struct progress {
    struct analysis *analysis;
    int64_t next_line_ms;
    bool cutoff_told;

    struct buffer backlog; /* whole lines that stderr had no room for */
    size_t written;        /* of the backlog */
    bool stalled;
};

/* Returns the sink for the run's records. */
struct sink progress_open(struct progress *progress);
void progress_close(struct progress *progress);
