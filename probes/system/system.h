/* The probes of what the operating system is doing. */
#pragma once

#include "probes/probe.h"

extern const struct probe process_probe, swap_probe, pressure_probe, file_system_probe, net_traffic_probe,
    net_link_probe;
