/* The local file systems in /proc/self/mountinfo: those that can be asked for their space without waiting for
 * a server or a program. */
#pragma once

#include "base/common.h"

struct mount {
    const char *point, *device; /* "/boot/firmware", "179:1" */
    bool read_only;             /* this mount of it */
    bool frozen;                /* the file system itself takes no writes, wherever it is mounted */
    bool failed;                /* it says that errors stopped it */
};

/* Takes `mountinfo` apart in place, and fills `out` with up to `most` file systems, each under its shortest
 * mount point. Sets `too_many` if there are more. Returns how many. */
size_t mounts_parse(char *mountinfo, struct mount *out, size_t most, bool *too_many);
