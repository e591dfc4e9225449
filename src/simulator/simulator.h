/* A simulated Raspberry Pi 5. It moves with stream->now_ms, at any speed, and always the same way. */
#pragma once

#include "loads/loader.h"
#include "model/process_list.h"
#include "sampling/source.h"

/* `scenario` NULL is the default; `ambient_c` NAN is the scenario's own. Close the loader, then the source.
 */
int simulator_open(const char *scenario, double ambient_c, struct source **source, struct loader **loader,
                   struct error *error);

/* Makes the source fill `list` with its made-up processes. */
void simulator_list_processes(struct source *source, struct process_list *list);
