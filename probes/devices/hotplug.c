#include "probes/devices/hotplug.h"

#include "base/text.h"

#define UEVENT_COUNT "/sys/kernel/uevent_seqnum"

/* Some changes raise no event, such as a new ASPM policy. Without the count, none does. */
enum { RESCAN_MS = 60000, RESCAN_WITHOUT_EVENTS_MS = 5000 };

void bus_watch_start(struct bus_watch *watch, struct sysroot *root, const char *directory)
{
    *watch = (struct bus_watch){.root = root, .directory = directory, .scanned_ms = TIME_UNKNOWN};
    if (!sysroot_is_observed(root) && value_known(sysroot_number(root, UEVENT_COUNT)))
        watch->uevents = kernel_file_open(root, UEVENT_COUNT);
}

void bus_watch_stop(struct bus_watch *watch)
{
    kernel_file_close(watch->uevents);
}

static value_t hash_listing(const struct bus_watch *watch)
{
    struct names names = sysroot_list(watch->root, "", "%s", watch->directory);
    uint32_t hash = 0;
    for (size_t i = 0; i < names.count; i++)
        hash = hash * 31 + text_hash(names.items[i]);
    names_free(&names);
    return hash;
}

bool bus_watch_due(struct bus_watch *watch, int64_t now_ms)
{
    if (!watch->uevents && !watch->directory)
        return true;
    value_t state = watch->uevents ? kernel_file_number(watch->uevents) : hash_listing(watch);
    bool first = watch->scanned_ms == TIME_UNKNOWN;
    bool changed = !first && state != watch->seen;
    bool due = first || changed || watch->unsettled || !value_known(state) ||
               now_ms - watch->scanned_ms >= (watch->uevents ? RESCAN_MS : RESCAN_WITHOUT_EVENTS_MS);

    /* A device's files may still be appearing when its event comes, so look once more. */
    watch->unsettled = changed;
    watch->seen = state;
    if (due)
        watch->scanned_ms = now_ms;
    return due;
}

static void announce(struct stream *stream, enum event_kind kind, const struct bus_names *bus,
                     const char *name, const char *title)
{
    char subject[ID_SIZE];
    stream_event(stream, kind, text_format(subject, sizeof subject, "%s:%s", bus->prefix, name), 0,
                 "%s %s %s%s%s", bus->noun, name, kind == EVENT_DEVICE_ADDED ? "connected" : "disconnected",
                 title[0] ? ": " : "", title);
}

void device_added(struct stream *stream, const struct bus_names *bus, const char *name, const char *title)
{
    announce(stream, EVENT_DEVICE_ADDED, bus, name, title);
}

void device_removed(struct stream *stream, const struct bus_names *bus, const char *name, const char *title)
{
    /* The event comes first, so that whoever judges it can still see what the device was. */
    announce(stream, EVENT_DEVICE_REMOVED, bus, name, title);
    stream_withdraw_device(stream, bus->prefix, name);
}
