/* Devices that come and go: when to look at a bus again, and how to tell of a change. */
#pragma once

#include "probes/probe.h"

enum { DEVICE_NAME_SIZE = 40 }; /* the kernel's name: a port, an address or a disk */

struct bus_watch {
    struct sysroot *root;
    const char *directory;
    struct kernel_file *uevents; /* NULL where the kernel's count of device events cannot be had */
    value_t seen;                /* that count, or else a hash of the directory's listing */
    int64_t scanned_ms;
    bool unsettled;
};

/* `directory` lists the bus's devices, and must outlive the watch. With NULL, a scan is always due where the
 * kernel does not count its events. */
void bus_watch_start(struct bus_watch *watch, struct sysroot *root, const char *directory);
void bus_watch_stop(struct bus_watch *watch);

/* Whether the bus is worth scanning now. It is the first time. Usually costs one read. */
bool bus_watch_due(struct bus_watch *watch, int64_t now_ms);

/* How a bus appears in records. */
struct bus_names {
    const char *prefix; /* of its facts' names, and of an event's subject: "usb" */
    const char *noun;   /* in an event's text: "USB device" */
};

/* `title` is a name for people, or "". */
void device_added(struct stream *stream, const struct bus_names *bus, const char *name, const char *title);

/* Also withdraws its facts. */
void device_removed(struct stream *stream, const struct bus_names *bus, const char *name, const char *title);
