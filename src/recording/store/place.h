/* Where a store is, and who writes to it. */
#pragma once

#include <limits.h>

#include "base/common.h"

#define SYSTEM_STORE "/var/lib/soaktop"
#define BOOT_ID_PATH "/proc/sys/kernel/random/boot_id"

/* Where `watch` writes unless it is told: systemd's state folder, else the user's. False with no home. */
bool store_default_path(char out[PATH_MAX]);

/* Where readers look unless they are told: there or in SYSTEM_STORE, whichever was written to last. */
bool store_find(char out[PATH_MAX]);

/* Makes the folder if need be, and returns a descriptor that holds its lock. -EBUSY if it has a writer. */
int store_claim(const char *path);

/* Whether a writer holds the folder, or the segment, that `fd` is open on. */
bool store_is_held(int fd);
