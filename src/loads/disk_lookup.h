/* Which of the host's disks a path is on. */
#pragma once

#include "base/common.h"

#define DEFAULT_DISK_DIR "/var/tmp" /* /tmp is often in RAM */

enum { MAX_BACKING_DISKS = 16, DISK_NAME_SIZE = 32 };

/* Whole disks, by kernel name. RAID and LVM can have several; a network file system has none. */
struct backing_disks {
    char names[MAX_BACKING_DISKS][DISK_NAME_SIZE];
    size_t count;
    bool in_ram; /* tmpfs, zram, or an overlay that writes to one */
    bool cached; /* FUSE or a loop device, whose own I/O goes through the page cache in spite of O_DIRECT */
};

void disks_of_path(struct backing_disks *disks, const char *path);

/* Adds the disks behind a block device's folder in sysfs, through partitions, dm, md and loop devices. */
void disks_of_device(struct backing_disks *disks, const char *folder);
