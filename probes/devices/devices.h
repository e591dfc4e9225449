/* The probes of buses, and of what is attached to them. */
#pragma once

#include "probes/probe.h"

extern const struct probe pcie_probe, usb_probe, disk_probe, gpio_probe;
extern const struct probe nvme_health_probe, emmc_health_probe;
