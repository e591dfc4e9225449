#include "probes/devices/usb_library.h"

#include <libusb.h>
#include <stdlib.h>

struct usb_library {
    libusb_context *context;
    bool changed;
};

static int LIBUSB_CALL on_hotplug(libusb_context *context, libusb_device *device, libusb_hotplug_event event,
                                  void *data)
{
    (void)context;
    (void)device;
    (void)event;
    struct usb_library *library = data;
    library->changed = true;
    return 0;
}

struct usb_library *usb_library_open(void)
{
    struct usb_library *library = must_alloc(1, sizeof *library);
    if (libusb_init(&library->context) != LIBUSB_SUCCESS) {
        free(library);
        return NULL;
    }
    if (libusb_has_capability(LIBUSB_CAP_HAS_HOTPLUG))
        libusb_hotplug_register_callback(
            library->context, LIBUSB_HOTPLUG_EVENT_DEVICE_ARRIVED | LIBUSB_HOTPLUG_EVENT_DEVICE_LEFT, 0,
            LIBUSB_HOTPLUG_MATCH_ANY, LIBUSB_HOTPLUG_MATCH_ANY, LIBUSB_HOTPLUG_MATCH_ANY, on_hotplug, library,
            NULL);
    return library;
}

void usb_library_close(struct usb_library *library)
{
    if (!library)
        return;
    libusb_exit(library->context);
    free(library);
}

bool usb_library_changed(struct usb_library *library)
{
    if (!library)
        return false;
    library->changed = false;
    libusb_handle_events_timeout(library->context, &(struct timeval){0});
    return library->changed;
}

/* 0 for a speed that this libusb has no name for. */
static double speed_mbps(libusb_device *device)
{
    static const double speeds[] = {0, 1.5, 12, 480, 5000, 10000, 20000};
    size_t speed = (size_t)libusb_get_device_speed(device);
    return speed < COUNT_OF(speeds) ? speeds[speed] : 0;
}

static void read_configuration(const struct libusb_config_descriptor *configuration,
                               struct usb_descriptors *descriptors)
{
    /* The unit follows the speed of the link, not the version of the device. */
    descriptors->milliamps = configuration->MaxPower * (descriptors->mbps >= USB_SUPERSPEED_MBPS ? 8 : 2);
    descriptors->self_powered = configuration->bmAttributes & USB_SELF_POWERED;
    for (int i = 0; i < configuration->bNumInterfaces; i++) {
        const struct libusb_interface *interface = &configuration->interface[i];
        for (int setting = 0; setting < interface->num_altsetting; setting++)
            usb_note_interface(descriptors, interface->altsetting[setting].bInterfaceClass,
                               interface->altsetting[setting].bInterfaceProtocol);
    }
}

static bool read_descriptors(libusb_device *device, struct usb_descriptors *descriptors)
{
    struct libusb_device_descriptor identity;
    if (speed_mbps(device) == 0 || libusb_get_device_descriptor(device, &identity) != LIBUSB_SUCCESS)
        return false;
    *descriptors = (struct usb_descriptors){.vendor = identity.idVendor,
                                            .product = identity.idProduct,
                                            .version = identity.bcdUSB,
                                            .milliamps = -1,
                                            .mbps = speed_mbps(device),
                                            .hub = identity.bDeviceClass == LIBUSB_CLASS_HUB};
    struct libusb_config_descriptor *configuration;
    int result = libusb_get_active_config_descriptor(device, &configuration);
    if (result != LIBUSB_SUCCESS)
        return result == LIBUSB_ERROR_NOT_FOUND;
    read_configuration(configuration, descriptors);
    libusb_free_config_descriptor(configuration);
    return true;
}

bool usb_library_describe(struct usb_library *library, struct usb_device *device)
{
    libusb_device **list;
    ssize_t count = library ? libusb_get_device_list(library->context, &list) : -1;
    if (count < 0)
        return false;
    bool found = false;
    for (ssize_t i = 0; i < count && !found; i++)
        found = libusb_get_bus_number(list[i]) == device->bus &&
                libusb_get_device_address(list[i]) == device->address &&
                read_descriptors(list[i], &device->descriptors);
    libusb_free_device_list(list, 1);
    return found;
}
