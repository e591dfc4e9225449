/* The simulated board's operating system: a few quiet programs beside the loads, an SD card and a wired port.
 */
#pragma once

#include "probes/system/process_leaders.h"
#include "simulator/physics.h"

/* Zero-initialise it, and set `list` if anybody may look. */
struct sim_system {
    struct process_list *list;
    struct leaders leaders;
    bool opened;
    int64_t read_ms;
    double load_averages[3];
};

void sim_system_read(struct sim_system *system, const struct physics *physics, struct stream *stream);
