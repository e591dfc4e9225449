#include "probes/devices/pci_identity.h"

#include <malloc.h>
#include <pci/pci.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Never the network, and not udev's database either: the names must be the same wherever a capture is read.
 */
enum { LOOKUP_FLAGS = PCI_LOOKUP_NO_NUMBERS | PCI_LOOKUP_NO_HWDB };

/* The chips that Raspberry Pi boards carry. Older ID lists lack some, and RP1 claims to be a network card. */
static const struct known_chip {
    int vendor, device;
    const char *name, *kind;
} known_chips[] = {
    {0x1de4, 0x0001, "Raspberry Pi RP1 I/O controller", "onboard"},
    {0x1106, 0x3483, "VIA VL805 USB 3 controller", "onboard"},
    {0x14e4, 0x2711, "Broadcom BCM2711 PCIe port", "bridge"},
    {0x14e4, 0x2712, "Broadcom BCM2712 PCIe port", "bridge"},
};

struct pci_library {
    struct sysroot *root;
    struct pci_access *access;
    struct pci_dev *device; /* kept here so that it can be freed after an error */
    bool reads_devices;
};

/* libpci's error handler may not return, and is given no context. */
static _Thread_local jmp_buf *escape;

__attribute__((noreturn)) static void on_error(char *format, ...)
{
    (void)format;
    longjmp(*escape, 1);
}

static void on_message(char *format, ...)
{
    (void)format;
}

typedef void library_step_fn(struct pci_library *library, const char *address, struct pci_identity *identity);

/* False if libpci gave up part of the way. */
static bool guarded(library_step_fn *step, struct pci_library *library, const char *address,
                    struct pci_identity *identity)
{
    jmp_buf here;
    escape = &here;
    if (setjmp(here)) {
        escape = NULL;
        return false;
    }
    step(library, address, identity);
    escape = NULL;
    return true;
}

static void start_access(struct pci_library *library, const char *address, struct pci_identity *identity)
{
    (void)address;
    (void)identity;
    library->access->method = PCI_ACCESS_SYS_BUS_PCI;
    pci_init(library->access);
}

struct pci_library *pci_library_open(struct sysroot *root)
{
    struct pci_library *library = must_alloc(1, sizeof *library);
    library->root = root;
    library->access = pci_alloc();
    library->access->error = on_error;
    library->access->warning = library->access->debug = on_message;
    /* libpci would follow a link out of a sysroot, so there it only supplies the names. */
    library->reads_devices = sysroot_is_host(root) && guarded(start_access, library, NULL, NULL);
    return library;
}

void pci_library_close(struct pci_library *library)
{
    if (!library)
        return;
    pci_cleanup(library->access);
    free(library);
#ifdef __GLIBC__
    malloc_trim(0); /* or the freed ID list stays resident */
#endif
}

static void read_through_library(struct pci_library *library, const char *address,
                                 struct pci_identity *identity)
{
    char *end;
    int domain = (int)strtol(address, &end, 16);
    int bus = (int)strtol(end + 1, &end, 16);
    int slot = (int)strtol(end + 1, &end, 16);
    library->device = pci_get_dev(library->access, domain, bus, slot, (int)strtol(end + 1, NULL, 16));
    pci_fill_info(library->device, PCI_FILL_IDENT | PCI_FILL_CLASS);
    identity->vendor = library->device->vendor_id;
    identity->device = library->device->device_id;
    identity->class_code = library->device->device_class;
}

static bool read_from_files(struct sysroot *root, const char *address, struct pci_identity *identity)
{
    value_t vendor = sysroot_number(root, PCI_DEVICES "/%s/vendor", address);
    value_t device = sysroot_number(root, PCI_DEVICES "/%s/device", address);
    value_t class_code = sysroot_number(root, PCI_DEVICES "/%s/class", address);
    identity->vendor = (int)(vendor & 0xffff);
    identity->device = (int)(device & 0xffff);
    identity->class_code = class_code >= 0 ? (int)(class_code >> 8 & 0xffff) : 0;
    return vendor >= 0 && device >= 0;
}

char *pci_short_vendor(char *vendor)
{
    static const char *const endings[] = {",",    " Corp",      " Inc",         " Co ",          " Co.",
                                          " Ltd", " Technolog", " Electronics", " Semiconductor"};
    char *short_form = strrchr(vendor, '[');
    if (short_form && text_ends(vendor, "]")) {
        vendor[strlen(vendor) - 1] = '\0';
        return short_form + 1;
    }
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *ending = strstr(vendor, endings[i]);
        if (ending)
            *ending = '\0';
    }
    return vendor;
}

static void look_up_name(struct pci_library *library, const char *address, struct pci_identity *identity)
{
    (void)address;
    char vendor[2 * ID_SIZE], product[2 * ID_SIZE];
    struct pci_access *access = library->access;
    const char *maker =
        pci_lookup_name(access, vendor, sizeof vendor, PCI_LOOKUP_VENDOR | LOOKUP_FLAGS, identity->vendor)
            ? pci_short_vendor(vendor)
            : "";
    const char *what = pci_lookup_name(access, product, sizeof product, PCI_LOOKUP_DEVICE | LOOKUP_FLAGS,
                                       identity->vendor, identity->device);
    if (!what && identity->class_code)
        what = pci_lookup_name(access, product, sizeof product, PCI_LOOKUP_CLASS | LOOKUP_FLAGS,
                               identity->class_code);
    if (what && text_starts(what, maker))
        text_copy(identity->name, sizeof identity->name, what);
    else if (maker[0])
        text_format(identity->name, sizeof identity->name, "%s %s", maker, what ? what : "device");
}

static const struct known_chip *find_known_chip(const struct pci_identity *identity)
{
    for (size_t i = 0; i < COUNT_OF(known_chips); i++)
        if (known_chips[i].vendor == identity->vendor && known_chips[i].device == identity->device)
            return &known_chips[i];
    return NULL;
}

bool pci_identify(struct pci_library *library, const char *address, struct pci_identity *identity)
{
    bool found = library->reads_devices && guarded(read_through_library, library, address, identity);
    if (library->device)
        pci_free_dev(library->device);
    library->device = NULL;
    if (!found && !read_from_files(library->root, address, identity))
        return false;

    const struct known_chip *chip = find_known_chip(identity);
    text_format(identity->name, sizeof identity->name, "Device %04x:%04x", identity->vendor,
                identity->device);
    if (chip)
        text_copy(identity->name, sizeof identity->name, chip->name);
    else
        guarded(look_up_name, library, address, identity);
    return true;
}

const char *pci_kind(const struct pci_identity *identity)
{
    const struct known_chip *chip = find_known_chip(identity);
    if (chip)
        return chip->kind;
    switch (identity->class_code >> 8) {
    case PCI_BASE_CLASS_STORAGE:
        return "storage";
    case PCI_BASE_CLASS_NETWORK:
        return "network";
    case PCI_BASE_CLASS_DISPLAY:
        return "display";
    case PCI_BASE_CLASS_BRIDGE:
        return "bridge";
    default:
        return identity->class_code == PCI_CLASS_SERIAL_USB ? "usb" : "other";
    }
}
