/* What the simulated board is, and what is plugged into it: the facts and readings that never change. */
#pragma once

#include "model/stream.h"
#include "simulator/scenario.h"

#define SIM_SOC_SENSOR "cpu-thermal"
#define SIM_NVME_SENSOR "nvme0"
#define SIM_FAN "pwmfan"

void inventory_tell(const struct scenario *scenario, struct stream *stream);

/* The disk that the disk load reads, and how fast. */
const char *inventory_load_disk(const struct scenario *scenario);
double inventory_load_disk_mbps(const struct scenario *scenario);
