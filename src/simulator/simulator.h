/* A simulated Raspberry Pi 5. It moves with stream->now_ms, at any speed, and always the same way. */
#pragma once

#include "loads/loader.h"
#include "sampling/source.h"

/* `scenario` NULL is the default; `ambient_c` NAN is the scenario's own. Close the loader, then the source.
 */
int simulator_open(const char *scenario, double ambient_c, struct source **source, struct loader **loader,
                   struct error *error);
