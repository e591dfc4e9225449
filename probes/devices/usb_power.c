#include "probes/devices/usb_power.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/device_tree.h"
#include "probes/devices/sysfs_path.h"
#include "probes/pi_revision.h"

enum { PI5_LOW_MA = 600, PI5_HIGH_MA = 1600, SET_AT_BOOT = -1, NO_LIMIT = 0, VENDOR_INTEL = 0x8087 };

/* External hubs use the same chips, so the place counts as well as the ID. */
struct built_in {
    const char *path; /* the port's name without its bus, whose number can change */
    int vendor, product;
};

struct pi_usb {
    const char *types[4];
    int budget_ma;
    struct built_in built_in[3];
};

static const struct pi_usb pi_boards[] = {
    {{"A", "A+"}, 500},
    {{"B"}, 500, {{"1", 0x0424, 0x9512}, {"1.1", 0x0424, 0xec00}}},
    {{"B+", "2B", "3B"}, 1200, {{"1", 0x0424, 0x9514}, {"1.1", 0x0424, 0xec00}}},
    {{"3B+"}, 1200, {{"1", 0x0424, 0x2514}, {"1.1", 0x0424, 0x2514}, {"1.1.1", 0x0424, 0x7800}}},
    {{"4B"}, 1200, {{"1", 0x2109, 0x3431}}},
    {{"400"}, 1200, {{"1", 0x2109, 0x3431}, {"1.4", 0x04d9, 0x0007}}},
    {{"5"}, SET_AT_BOOT},
    {{"3A+", "Zero", "Zero W", "Zero 2 W"}, NO_LIMIT},
};

static const struct pi_usb *find_pi(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(pi_boards); i++)
        for (size_t j = 0; j < COUNT_OF(pi_boards[i].types); j++)
            if (text_is(pi_boards[i].types[j], type))
                return &pi_boards[i];
    return NULL;
}

/* This switch decides, whatever the supply claims. */
static value_t pi5_budget(struct sysroot *root)
{
    uint32_t high;
    if (device_tree_words(root, &high, 1, "chosen/power/usb_max_current_enable") < 1)
        return VALUE_ABSENT;
    return high ? PI5_HIGH_MA : PI5_LOW_MA;
}

struct usb_board usb_board_identify(struct sysroot *root)
{
    struct pi_model model;
    const struct pi_usb *pi = pi_identify(root, &model) ? find_pi(model.type) : NULL;
    if (!pi || pi->budget_ma == NO_LIMIT)
        return (struct usb_board){pi, VALUE_ABSENT};
    return (struct usb_board){pi, pi->budget_ma == SET_AT_BOOT ? pi5_budget(root) : pi->budget_ma};
}

static bool is_built_in(const struct usb_board *board, const struct usb_device *device)
{
    const struct usb_descriptors *descriptors = &device->descriptors;
    /* Intel's only hubs are those inside its chipsets. */
    if (!board->pi)
        return device->fixed || (descriptors->hub && descriptors->vendor == VENDOR_INTEL);
    /* Where the board has a hub, nothing else can be on the first port, whichever chip it is. */
    if (board->pi->built_in[0].path && descriptors->hub && text_is(device->port, "1-1"))
        return true;
    for (size_t i = 0; i < COUNT_OF(board->pi->built_in); i++) {
        const struct built_in *part = &board->pi->built_in[i];
        if (text_is(part->path, device->port + strcspn(device->port, "-") + 1) &&
            part->vendor == descriptors->vendor && part->product == descriptors->product)
            return true;
    }
    return false;
}

enum usb_feed usb_feed_of(const struct usb_board *board, const struct usb_device *device,
                          const struct usb_device *hub)
{
    if (!is_usb_port(device->port))
        return FEED_BUILT_IN;
    /* A hub on the board claims a supply of its own, but that supply is the board's. */
    if (!hub || hub->feed == FEED_BUILT_IN)
        return is_built_in(board, device) ? FEED_BUILT_IN : FEED_BOARD;
    return hub->descriptors.self_powered ? FEED_HUB : hub->feed;
}

const char *usb_kind(const struct usb_device *device)
{
    const struct usb_descriptors *descriptors = &device->descriptors;
    if (!is_usb_port(device->port))
        return "root-hub";
    if (device->feed == FEED_BUILT_IN)
        return descriptors->hub ? "onboard-hub" : "onboard";
    if (descriptors->hub)
        return descriptors->self_powered ? "powered-hub" : "hub";
    return descriptors->storage ? "storage" : "device";
}

void over_current_add_hub(struct over_current *counters, struct sysroot *root, const char *hub)
{
    char interface[KERNEL_PATH_SIZE];
    if (is_usb_port(hub))
        text_format(interface, sizeof interface, USB_DEVICES "/%s/%s:1.0", hub, hub);
    else
        text_format(interface, sizeof interface, USB_DEVICES "/%s/%s-0:1.0", hub, hub + strlen("usb"));

    struct names ports = sysroot_list(root, hub, "%s", interface);
    for (size_t i = 0; i < ports.count; i++) {
        if (!sysroot_exists(root, "%s/%s/over_current_count", interface, ports.items[i]))
            continue;
        counters->ports = must_resize(counters->ports, counters->count + 1, sizeof(struct kernel_file *));
        counters->ports[counters->count++] =
            kernel_file_open(root, "%s/%s/over_current_count", interface, ports.items[i]);
    }
    names_free(&ports);
}

value_t over_current_read(const struct over_current *counters)
{
    value_t highest = VALUE_ABSENT;
    for (size_t i = 0; i < counters->count; i++) {
        value_t count = kernel_file_number(counters->ports[i]);
        if (count >= 0 && count > highest)
            highest = count;
    }
    return highest;
}

void over_current_clear(struct over_current *counters)
{
    for (size_t i = 0; i < counters->count; i++)
        kernel_file_close(counters->ports[i]);
    free(counters->ports);
    *counters = (struct over_current){0};
}
