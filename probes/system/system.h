/* The probes of what the operating system is doing. */
#pragma once

#include "probes/probe.h"

extern const struct probe process_probe, swap_probe;
