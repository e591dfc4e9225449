/* What a bus can carry each way, in MB/s, after its line code and before packet headers. NAN if unknown. */
#pragma once

#include "model/model.h"

double pcie_ceiling_mbps(double generation, double lanes);
double disk_ceiling_mbps(const struct model *model, const char *disk);

/* Reads and writes together, in GB/s, as declared for the SoC. */
double memory_ceiling_gbps(const struct model *model);
