/* One USB device, as its descriptors and the kernel describe it. */
#pragma once

#include "probes/devices/hotplug.h"

#define USB_DEVICES "/sys/bus/usb/devices"

enum { USB_SUPERSPEED_MBPS = 5000, USB_SELF_POWERED = 0x40 /* in bmAttributes */ };

/* What both libusb and sysfs can tell. */
struct usb_descriptors {
    int vendor, product;
    int version;   /* bcdUSB: 0x0320 */
    int milliamps; /* declared; -1 while it is not configured */
    double mbps;   /* NAN if unknown */
    bool hub, storage, self_powered;
    enum answer offers_uas;
};

enum usb_feed { FEED_BUILT_IN, FEED_BOARD, FEED_HUB };

struct usb_device {
    char port[DEVICE_NAME_SIZE]; /* "1-1.2", or "usb1" for a root hub */
    value_t bus, address;        /* each connection gets a new address */
    struct usb_descriptors descriptors;
    char name[ID_SIZE];
    char driver[16];        /* of its storage interface, or "" */
    enum answer superspeed; /* whether it could run at USB 3 speed */
    bool fixed;             /* the device tree, ACPI or its hub says that it is wired in */
    enum usb_feed feed;
    int speed_series, declared_series;
};

/* Takes note of one interface, in any of its settings. */
void usb_note_interface(struct usb_descriptors *descriptors, int class_code, int protocol);

/* The descriptors of the device at `port`, from sysfs. False if it has gone. */
bool usb_read_descriptors(struct sysroot *root, const char *port, struct usb_descriptors *descriptors);

/* Adds what libusb gives only to root, or not at all: the name, the driver and the USB 3 capability. */
void usb_read_details(struct sysroot *root, struct usb_device *device);

/* Whether the kernel has been told to keep UAS off for this device. */
bool usb_has_uas_quirk(struct sysroot *root, const struct usb_descriptors *descriptors);

/* The port of the hub that `port` is plugged into. Returns `out`, which is empty for a root hub. */
char *usb_parent_port(char out[DEVICE_NAME_SIZE], const char *port);
