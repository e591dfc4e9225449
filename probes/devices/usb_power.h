/* What a board's USB ports may supply, and which devices draw on that. */
#pragma once

#include "probes/devices/usb_device.h"

struct usb_board {
    const struct pi_usb *pi; /* NULL unless it is a Pi whose ports are known */
    value_t budget_ma;       /* absent where there is no fixed limit */
};

struct usb_board usb_board_identify(struct sysroot *root);

/* `hub` is what the device is plugged into, with its feed set; NULL if there is none. */
enum usb_feed usb_feed_of(const struct usb_board *board, const struct usb_device *device,
                          const struct usb_device *hub);

/* As the usb.kind fact has it. */
const char *usb_kind(const struct usb_device *device);

/* The counters of over-current events, one for each port of each hub. Zero-initialise it. */
struct over_current {
    struct kernel_file **ports;
    size_t count;
};

void over_current_add_hub(struct over_current *counters, struct sysroot *root, const char *hub);

/* The highest count, or absent. */
value_t over_current_read(const struct over_current *counters);
void over_current_clear(struct over_current *counters);
