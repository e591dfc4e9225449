/* Events from readings that change: links, error counters, the SoC's sensor and the online CPUs. */
#pragma once

#include "analysis/readings.h"
#include "analysis/summary.h"
#include "analysis/timeline.h"

struct changes {
    struct link_watch *links;
    size_t link_count;
    struct error_watch *counters;
    size_t counter_count;
    int64_t link_errors, over_currents; /* within this run */
    struct link_fall first_link_fall;

    enum answer sensor_told; /* whether the timeline has it answering */
    struct allowance sensor_allowance;

    char cpus[ID_SIZE];
    bool cpus_changed;
};

void changes_free(struct changes *changes);
void changes_follow_series(struct changes *changes, const struct model *model);
void changes_follow_cpus(struct changes *changes, const char *online, bool started);
void changes_take(struct changes *changes, const struct model *model, struct timeline *timeline);

/* Tells what was held back, as the run ends. */
void changes_finish(struct changes *changes, const struct model *model, struct timeline *timeline);
