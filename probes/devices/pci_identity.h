/* What a PCI device is, from libpci. Nothing here prints, or lets the library end the process. */
#pragma once

#include "probes/devices/hotplug.h"

#define PCI_DEVICES "/sys/bus/pci/devices"

struct pci_identity {
    int vendor, device;
    int class_code; /* class and subclass, such as 0x0108; 0 if unknown */
    char name[ID_SIZE];
};

/* Holds about 2 MB from the first look-up until it is closed. */
struct pci_library;

struct pci_library *pci_library_open(struct sysroot *root);
void pci_library_close(struct pci_library *library);

/* False if the device cannot be read. */
bool pci_identify(struct pci_library *library, const char *address, struct pci_identity *identity);

/* As the pcie.kind fact has it. */
const char *pci_kind(const struct pci_identity *identity);

/* Cuts "Samsung Electronics Co Ltd" down to "Samsung", in place. Returns the start of the result. */
char *pci_short_vendor(char *vendor);
