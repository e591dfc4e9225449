/* This machine's USB devices through libusb. None is ever opened, so no permission is needed. */
#pragma once

#include "probes/devices/usb_device.h"

struct usb_library;

/* NULL where libusb cannot start. The other functions accept that, and find nothing. */
struct usb_library *usb_library_open(void);
void usb_library_close(struct usb_library *library);

/* Whether a device has come or gone since the last call. Does not wait. */
bool usb_library_changed(struct usb_library *library);

/* Fills in the descriptors of the device with that bus and address. False if libusb cannot. */
bool usb_library_describe(struct usb_library *library, struct usb_device *device);
