/* The probes of what the kernel has logged. */
#pragma once

#include <stdlib.h>

#include "base/text.h"
#include "probes/probe.h"

extern const struct probe kernel_log_probe, last_boot_probe;

/* In a container the log is the host's, and tells of other people's disks and programs. */
static inline bool kernel_log_is_off(const struct sysroot *root)
{
    return sysroot_is_this_machine(root) && text_is(getenv("SOAKTOP_KERNEL_LOG"), "off");
}
