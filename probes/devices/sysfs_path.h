/* What the path of a device under /sys/devices tells about it. */
#pragma once

#include "probes/devices/hotplug.h"

typedef bool path_test_fn(const char *part);

/* "0001:01:00.0" */
bool is_pci_address(const char *part);

/* "1-1.2", but neither a root hub ("usb1") nor an interface ("1-1.2:1.0"). */
bool is_usb_port(const char *part);

/* Copies the last part of `path` that passes `test`. If none does, `out` is empty and the result false. */
bool path_find_last(const char *path, path_test_fn *test, char out[DEVICE_NAME_SIZE]);

/* Whether `part` is `prefix` and a number, like "nvme0". */
bool is_numbered(const char *part, const char *prefix);
