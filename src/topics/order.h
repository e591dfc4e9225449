/* How devices and sensors are put in rows, wherever they are listed. */
#pragma once

#include "model/model.h"

/* The ports that have a device, each hub ahead of what hangs on it. NULL ends the list; the caller frees it.
 */
const char **usb_ports_in_order(const struct model *model);

/* 0 for a root hub, 1 for "2-1", 2 for "2-1.4". */
int usb_depth(const char *port);

/* Two roles share a row for each instance, as a rail's watts and volts do. Whether this series opens one. */
bool leads_pair(const struct model *model, const struct series *series, enum role first, enum role second);
