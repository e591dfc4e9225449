/* Events from readings that change: links, error counters, the SoC's sensor and the online CPUs. */
#pragma once

#include "analysis/readings.h"
#include "analysis/summary.h"
#include "analysis/timeline.h"

struct devices {
    struct link_watch *links;
    size_t link_count;
    struct error_watch *counters;
    size_t counter_count;
    struct usb_watch *usb_links;
    size_t usb_count;

    enum answer sensor_told; /* whether the timeline has it answering */
    struct allowance sensor_allowance;

    char cpus[TEXT_SIZE];
    bool cpus_changed;
    int lost_cpus, first_lost_cpu; /* since the latest sample */
};

void devices_free(struct devices *devices);
void devices_follow_series(struct devices *devices, const struct model *model);
void devices_follow_cpus(struct devices *devices, const char *online, bool started);
void devices_take(struct devices *devices, const struct model *model, bool loaded, struct incident *incidents,
                  struct timeline *timeline);

/* Tells what was held back, as the run ends. */
void devices_finish(struct devices *devices, const struct model *model, struct timeline *timeline);
