/* The operating system, the architecture and the kinds of core: a part of the board probe. */
#pragma once

#include "model/stream.h"
#include "probes/sysroot.h"

/* `cpuinfo` is the start of /proc/cpuinfo. */
void platform_say(struct sysroot *root, const char *cpuinfo, struct stream *stream);
