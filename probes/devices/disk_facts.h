/* What a disk is, and what it is attached to. */
#pragma once

#include "probes/devices/hotplug.h"

#define DISKS "/sys/block"

/* False for a partition, for whatever repeats another disk's traffic or lives in RAM, and for an empty slot.
 */
bool disk_is_whole(struct sysroot *root, const char *name);

void disk_describe(struct sysroot *root, const char *name, struct stream *stream);

/* The same for the card behind an mmcblk disk; `path` is the disk's, with its links followed. */
void disk_describe_card(struct sysroot *root, const char *name, const char *path, struct stream *stream);
