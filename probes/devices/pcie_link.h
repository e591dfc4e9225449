/* One PCIe link, from the device at its lower end. It is read from sysfs, which needs no root. */
#pragma once

#include "probes/devices/hotplug.h"

struct pcie_link;

/* Says the link's facts. `port` is the address of the upper end, or "". NULL if the device has no link. */
struct pcie_link *pcie_link_open(struct sysroot *root, const char *address, const char *port,
                                 struct stream *stream);

/* What is left of a link whose device has dropped off: the port's error counts. NULL if they are all 0. */
struct pcie_link *pcie_link_open_vacant(struct sysroot *root, const char *port, struct stream *stream);

void pcie_link_sample(struct pcie_link *link, struct stream *stream);
void pcie_link_close(struct pcie_link *link);

/* From the text of a *_link_speed file, which may be NULL. 0 if it names no generation. */
int pcie_generation(const char *speed);
