/* A test's progress as lines on stderr, where there is no dashboard. */
#pragma once

#include "analysis/analysis.h"
#include "base/buffer.h"
#include "reports/course.h"

struct progress {
    struct analysis *analysis;
    struct course *course; /* or NULL */
    int64_t next_line_ms;
    bool opening_told;

    struct buffer backlog; /* whole lines that stderr had no room for */
    size_t written;        /* of the backlog */
    bool stalled;
};

/* Returns the sink for the run's records, which also go into `course` unless that is NULL. */
struct sink progress_open(struct progress *progress, struct course *course);
void progress_close(struct progress *progress);
