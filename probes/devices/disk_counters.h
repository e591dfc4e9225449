/* The kernel's I/O counters for one disk, and the rates that two readings of them give. */
#pragma once

#include "probes/devices/hotplug.h"

enum disk_counter { SECTORS_READ, SECTORS_WRITTEN, READS, WRITES, BUSY_MS, DISK_COUNTER_COUNT };

struct disk_counters {
    uint64_t count[DISK_COUNTER_COUNT];
};

/* Reads the columns of a disk's `stat` file, which are those after its name in /proc/diskstats. */
bool disk_counters_parse(const char *columns, struct disk_counters *counters);

/* Steps *text over the next row of /proc/diskstats. Returns that row's columns, or NULL at the end. */
const char *diskstats_next_row(const char **text, char name[DEVICE_NAME_SIZE]);

/* MB/s, operations a second and the busy percentage, by counter. False if the disk has started afresh. */
bool disk_rates(const struct disk_counters *before, const struct disk_counters *after, int64_t elapsed_ms,
                double rates[DISK_COUNTER_COUNT]);
