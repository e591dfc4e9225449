/* A test's progress as lines on stderr, where there is no dashboard. */
#pragma once

#include "analysis/analysis.h"

struct progress {
    struct analysis *analysis;
    int64_t next_line_ms;
    bool cutoff_told;
};

/* Returns the sink for the run's records. */
struct sink progress_open(struct progress *progress);
void progress_close(struct progress *progress);
