#include "probes/devices/usb_device.h"

#include <libusb.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "probes/devices/sysfs_path.h"

enum { PROTOCOL_UAS = 0x62, DESCRIPTOR_BYTES = 4096 };

void usb_note_interface(struct usb_descriptors *descriptors, int class_code, int protocol)
{
    if (class_code != LIBUSB_CLASS_MASS_STORAGE)
        return;
    descriptors->storage = true;
    if (descriptors->offers_uas != ANSWER_YES)
        descriptors->offers_uas = protocol == PROTOCOL_UAS ? ANSWER_YES : ANSWER_NO;
}

/* -1 unless the file starts with a number from 0 to 65535. */
static int read_field(struct sysroot *root, const char *entry, const char *file, int base)
{
    char text[16], *end;
    sysroot_text(root, text, sizeof text, USB_DEVICES "/%s/%s", entry, file);
    long number = strtol(text, &end, base);
    return end > text && number >= 0 && number <= 0xffff ? (int)number : -1;
}

/* Finds the next whole descriptor of a type and at least a length, in a run of them. Moves *offset past it.
 */
static const uint8_t *next_descriptor(const uint8_t *bytes, ssize_t size, ssize_t *offset, int type,
                                      int length)
{
    while (*offset + 2 <= size) {
        const uint8_t *descriptor = bytes + *offset;
        if (descriptor[0] < 2 || *offset + descriptor[0] > size)
            break;
        *offset += descriptor[0];
        if (descriptor[1] == type && descriptor[0] >= length)
            return descriptor;
    }
    return NULL;
}

/* Only the raw descriptors show the settings that are not in use, and UAS is often one of those. */
static void read_interfaces(struct sysroot *root, const char *port, struct usb_descriptors *descriptors)
{
    uint8_t bytes[DESCRIPTOR_BYTES];
    ssize_t size = sysroot_read(root, bytes, sizeof bytes, USB_DEVICES "/%s/descriptors", port), offset = 0;
    const uint8_t *interface;
    while ((interface = next_descriptor(bytes, size, &offset, LIBUSB_DT_INTERFACE, LIBUSB_DT_INTERFACE_SIZE)))
        usb_note_interface(descriptors, interface[5], interface[7]);
}

static int read_version(struct sysroot *root, const char *port)
{
    char text[16], *end;
    sysroot_text(root, text, sizeof text, USB_DEVICES "/%s/version", port);
    unsigned long major = strtoul(text, &end, 16);
    return *end == '.' ? (int)((major & 0xff) << 8 | (strtoul(end + 1, NULL, 16) & 0xff)) : 0;
}

static double read_speed(struct sysroot *root, const char *port)
{
    char text[16];
    sysroot_text(root, text, sizeof text, USB_DEVICES "/%s/speed", port);
    double mbps = strtod(text, NULL);
    return mbps > 0 ? mbps : NAN;
}

bool usb_read_descriptors(struct sysroot *root, const char *port, struct usb_descriptors *descriptors)
{
    int attributes = read_field(root, port, "bmAttributes", 16);
    *descriptors = (struct usb_descriptors){
        .vendor = read_field(root, port, "idVendor", 16),
        .product = read_field(root, port, "idProduct", 16),
        .version = read_version(root, port),
        .milliamps = read_field(root, port, "bMaxPower", 10),
        .mbps = read_speed(root, port),
        .hub = read_field(root, port, "bDeviceClass", 16) == LIBUSB_CLASS_HUB,
        .self_powered = attributes >= 0 && attributes & USB_SELF_POWERED,
    };
    read_interfaces(root, port, descriptors);
    return descriptors->vendor >= 0 || !isnan(descriptors->mbps);
}

static void read_name(struct sysroot *root, struct usb_device *device)
{
    const struct usb_descriptors *descriptors = &device->descriptors;
    char maker[ID_SIZE], product[ID_SIZE];
    if (!is_usb_port(device->port)) {
        text_format(device->name, sizeof device->name, "USB %d root hub",
                    descriptors->mbps >= USB_SUPERSPEED_MBPS ? 3
                    : descriptors->mbps < 480                ? 1
                                                             : 2);
        return;
    }
    sysroot_text(root, maker, sizeof maker, USB_DEVICES "/%s/manufacturer", device->port);
    if (!sysroot_text(root, product, sizeof product, USB_DEVICES "/%s/product", device->port))
        text_copy(product, sizeof product,
                  descriptors->hub       ? "Hub"
                  : descriptors->storage ? "Storage"
                                         : "Device");
    if (text_starts(product, maker))
        text_copy(device->name, sizeof device->name, product);
    else
        text_format(device->name, sizeof device->name, "%s %s", maker, product);
}

/* The link's name is enough: a recorded tree often lacks the driver's own directory. */
static bool read_driver_link(struct sysroot *root, const char *port, const char *interface,
                             char path[KERNEL_PATH_SIZE])
{
    char link[PATH_MAX];
    if (sysroot_resolve(root, path, USB_DEVICES "/%s/%s/driver", port, interface))
        return true;
    if (!sysroot_locate(root, link, sizeof link, USB_DEVICES "/%s/%s", port, interface))
        return false;
    ssize_t length = readlink(text_append(link, sizeof link, "/driver"), path, KERNEL_PATH_SIZE - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static void read_driver(struct sysroot *root, struct usb_device *device)
{
    char prefix[DEVICE_NAME_SIZE + 1], path[KERNEL_PATH_SIZE];
    text_format(prefix, sizeof prefix, "%s:", device->port);
    struct names interfaces = sysroot_list(root, prefix, USB_DEVICES "/%s", device->port);
    for (size_t i = 0; i < interfaces.count; i++) {
        if (!read_driver_link(root, device->port, interfaces.items[i], path))
            continue;
        const char *driver = file_name(path);
        if (text_is(driver, "uas"))
            device->descriptors.offers_uas = ANSWER_YES;
        else if (!text_is(driver, "usb-storage"))
            continue;
        device->descriptors.storage = true;
        text_copy(device->driver, sizeof device->driver, driver);
    }
    names_free(&interfaces);
}

/* On a USB 2 link a USB 3 device calls itself 2.10, like some others. Its BOS tells, where the kernel shows
 * it. */
static enum answer read_superspeed(struct sysroot *root, const struct usb_device *device)
{
    if (device->descriptors.mbps >= USB_SUPERSPEED_MBPS)
        return ANSWER_YES;
    /* Every USB 3 hub has a USB 2 half, which is not slow. */
    if (device->descriptors.hub || device->descriptors.version < 0x0201)
        return ANSWER_NO;
    if (device->descriptors.version >= 0x0300)
        return ANSWER_YES;

    uint8_t bytes[DESCRIPTOR_BYTES];
    ssize_t size = sysroot_read(root, bytes, sizeof bytes, USB_DEVICES "/%s/bos_descriptors", device->port);
    ssize_t offset = 0;
    const uint8_t *capability;
    while ((capability = next_descriptor(bytes, size, &offset, LIBUSB_DT_DEVICE_CAPABILITY, 3)))
        if (capability[2] == LIBUSB_BT_SS_USB_DEVICE_CAPABILITY)
            return ANSWER_YES;
    return size > 0 ? ANSWER_NO : ANSWER_UNKNOWN;
}

void usb_read_details(struct sysroot *root, struct usb_device *device)
{
    char removable[16];
    sysroot_text(root, removable, sizeof removable, USB_DEVICES "/%s/removable", device->port);
    device->fixed =
        text_is(removable, "fixed") || sysroot_exists(root, USB_DEVICES "/%s/of_node", device->port);
    device->superspeed = read_superspeed(root, device);
    if (!device->descriptors.hub)
        read_driver(root, device);
    read_name(root, device);
}

bool usb_has_uas_quirk(struct sysroot *root, const struct usb_descriptors *descriptors)
{
    char quirks[256], *rest;
    sysroot_text(root, quirks, sizeof quirks, "/sys/module/usb_storage/parameters/quirks");
    for (char *quirk = strtok_r(quirks, ",", &rest); quirk; quirk = strtok_r(NULL, ",", &rest)) {
        char *end;
        if (strtol(quirk, &end, 16) == descriptors->vendor && *end == ':' &&
            strtol(end + 1, &end, 16) == descriptors->product && *end == ':')
            return strpbrk(end, "uU");
    }
    return false;
}

char *usb_parent_port(char out[DEVICE_NAME_SIZE], const char *port)
{
    const char *dot = strrchr(port, '.');
    if (!is_usb_port(port))
        return text_copy(out, DEVICE_NAME_SIZE, "");
    if (dot)
        return text_format(out, DEVICE_NAME_SIZE, "%.*s", (int)(dot - port), port);
    return text_format(out, DEVICE_NAME_SIZE, "usb%.*s", (int)strcspn(port, "-"), port);
}
