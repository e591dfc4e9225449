/* The USB probe: the tree, and the current that its devices declare. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/devices/devices.h"
#include "probes/devices/sysfs_path.h"
#include "probes/devices/usb_library.h"
#include "probes/devices/usb_power.h"

static const struct bus_names bus = {"usb", "USB device"};

struct tree {
    struct usb_device *devices; /* every hub comes before what is plugged into it */
    size_t count;
    bool from_library;
};

struct usb {
    struct sysroot *root;
    struct usb_board board;
    struct bus_watch watch;
    struct usb_library *library;
    struct tree tree;
    struct over_current counters;
    value_t over_current;
    bool scanned;
};

static const struct usb_device *find_port(const struct tree *tree, const char *port)
{
    for (size_t i = 0; i < tree->count; i++)
        if (text_is(tree->devices[i].port, port))
            return &tree->devices[i];
    return NULL;
}

/* A device that dropped out and came back between two samples has a new address. */
static bool holds(const struct tree *tree, const struct usb_device *device)
{
    const struct usb_device *found = find_port(tree, device->port);
    return found && found->address == device->address;
}

/* libusb hears of new devices through udev. Where none runs, only a fresh start makes it see them. */
static bool describe_through_library(struct usb *usb, struct usb_device *device, bool *restarted)
{
    if (usb_library_describe(usb->library, device))
        return true;
    if (*restarted || !sysroot_is_host(usb->root) || holds(&usb->tree, device))
        return false;
    *restarted = true;
    usb_library_close(usb->library);
    usb->library = usb_library_open();
    return usb_library_describe(usb->library, device);
}

static void add_device(struct usb *usb, struct tree *tree, const char *port, bool *restarted)
{
    struct usb_device device = {.bus = sysroot_number(usb->root, USB_DEVICES "/%s/busnum", port),
                                .address = sysroot_number(usb->root, USB_DEVICES "/%s/devnum", port)};
    text_copy(device.port, sizeof device.port, port);
    if (describe_through_library(usb, &device, restarted))
        tree->from_library = true;
    else if (!usb_read_descriptors(usb->root, port, &device.descriptors))
        return;
    usb_read_details(usb->root, &device);

    char hub[DEVICE_NAME_SIZE];
    device.feed = usb_feed_of(&usb->board, &device, find_port(tree, usb_parent_port(hub, port)));
    tree->devices = must_resize(tree->devices, tree->count + 1, sizeof device);
    tree->devices[tree->count++] = device;
}

static struct tree read_tree(struct usb *usb)
{
    struct names names = sysroot_list(usb->root, "", USB_DEVICES);
    struct tree tree = {0};
    bool restarted = false;
    for (size_t i = 0; i < names.count; i++)
        if (is_numbered(names.items[i], "usb"))
            add_device(usb, &tree, names.items[i], &restarted);
    for (size_t i = 0; i < names.count; i++)
        if (is_usb_port(names.items[i]))
            add_device(usb, &tree, names.items[i], &restarted);
    names_free(&names);
    return tree;
}

/* Without its BOS, a disk that calls itself 2.10 is nearly always a USB 3 one, but that is an inference. */
static const char *superspeed_word(const struct usb_device *device)
{
    const struct usb_descriptors *descriptors = &device->descriptors;
    if (device->superspeed == ANSWER_UNKNOWN && descriptors->storage && descriptors->version == 0x0210 &&
        descriptors->mbps == 480)
        return "likely";
    return device->superspeed == ANSWER_YES ? "yes" : "";
}

static void describe(struct sysroot *root, struct usb_device *device, struct stream *stream)
{
    static const char *const feeds[] = {[FEED_BUILT_IN] = "", [FEED_BOARD] = "board", [FEED_HUB] = "hub"};
    static const char *const answers[] = {[ANSWER_UNKNOWN] = "", [ANSWER_NO] = "no", [ANSWER_YES] = "yes"};
    const struct usb_descriptors *descriptors = &device->descriptors;
    const char *port = device->port;
    stream_fact(stream, FACT_USB_NAME, port, "%s", device->name);
    if (descriptors->vendor >= 0 && descriptors->product >= 0)
        stream_fact(stream, FACT_USB_ID, port, "%04x:%04x", descriptors->vendor, descriptors->product);
    stream_fact(stream, FACT_USB_KIND, port, "%s", usb_kind(device));
    stream_fact(stream, FACT_USB_FED_BY, port, "%s", feeds[device->feed]);
    stream_fact(stream, FACT_USB_SUPERSPEED, port, "%s", is_usb_port(port) ? superspeed_word(device) : "");
    stream_fact(stream, FACT_USB_DRIVER, port, "%s", device->driver);
    stream_fact(stream, FACT_USB_OFFERS_UAS, port, "%s", answers[descriptors->offers_uas]);
    bool quirk = text_is(device->driver, "usb-storage") && usb_has_uas_quirk(root, descriptors);
    stream_fact(stream, FACT_USB_UAS_QUIRK, port, "%s", quirk ? "yes" : "");

    device->speed_series = stream_series(stream, ROLE_USB_SPEED, port, NULL);
    device->declared_series = is_usb_port(port) ? stream_series(stream, ROLE_USB_DECLARED, port, NULL) : -1;
}

static void scan(struct usb *usb, struct stream *stream)
{
    struct tree before = usb->tree;
    usb->tree = read_tree(usb);
    for (size_t i = before.count; i-- > 0;)
        if (!holds(&usb->tree, &before.devices[i]))
            device_removed(stream, &bus, before.devices[i].port, before.devices[i].name);

    over_current_clear(&usb->counters);
    for (size_t i = 0; i < usb->tree.count; i++) {
        struct usb_device *device = &usb->tree.devices[i];
        describe(usb->root, device, stream);
        if (usb->scanned && !holds(&before, device))
            device_added(stream, &bus, device->port, device->name);
        if (device->descriptors.hub)
            over_current_add_hub(&usb->counters, usb->root, device->port);
    }
    free(before.devices);
    usb->scanned = true;

    if (usb->tree.count)
        stream_fact(stream, FACT_USB_SOURCE, NULL, "%s", usb->tree.from_library ? "libusb" : "sysfs");
    stream_fact(stream, FACT_PROBE_PROBLEM, usb_probe.name, "%s", usb->tree.count ? "" : "no USB bus");
}

static void put_devices(const struct tree *tree, struct stream *stream)
{
    int totals[] = {[FEED_BUILT_IN] = 0, [FEED_BOARD] = 0, [FEED_HUB] = 0};
    for (size_t i = 0; i < tree->count; i++) {
        const struct usb_device *device = &tree->devices[i];
        stream_set(stream, device->speed_series, device->descriptors.mbps);
        if (device->descriptors.milliamps >= 0) {
            stream_set_value(stream, device->declared_series, device->descriptors.milliamps);
            totals[device->feed] += device->descriptors.milliamps;
        }
    }
    stream_put(stream, ROLE_USB_DECLARED, NULL, totals[FEED_BOARD]);
    stream_put(stream, ROLE_USB_DECLARED_ON_HUBS, NULL, totals[FEED_HUB]);
}

static void *open_usb(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct usb *usb = must_alloc(1, sizeof *usb);
    usb->root = settings->root;
    usb->board = usb_board_identify(usb->root);
    bus_watch_start(&usb->watch, usb->root, USB_DEVICES);
    return usb;
}

static void sample_usb(void *state, struct stream *stream)
{
    struct usb *usb = state;
    bool due = bus_watch_due(&usb->watch, stream->now_ms);
    due |= usb_library_changed(usb->library);
    if (due)
        scan(usb, stream);
    /* The kernel raises a device event for each over-current, so between events the counts stand. */
    if (due || !usb->watch.uevents)
        usb->over_current = over_current_read(&usb->counters);

    if (value_known(usb->board.budget_ma))
        stream_put(stream, ROLE_USB_BUDGET, NULL, (double)usb->board.budget_ma);
    if (usb->tree.count)
        put_devices(&usb->tree, stream);
    if (value_known(usb->over_current))
        stream_put(stream, ROLE_USB_OVER_CURRENT, NULL, (double)usb->over_current);
}

static void close_usb(void *state)
{
    struct usb *usb = state;
    over_current_clear(&usb->counters);
    usb_library_close(usb->library);
    bus_watch_stop(&usb->watch);
    free(usb->tree.devices);
    free(usb);
}

const struct probe usb_probe = {.name = "usb", .open = open_usb, .sample = sample_usb, .close = close_usb};
