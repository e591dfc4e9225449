/* Which messages of the kernel mean trouble, and of what kind. */
#pragma once

#include "model/vocabulary.h"

enum { LOG_DEVICE_SIZE = 32 };

struct log_match {
    enum kernel_kind kind;
    /* For KERNEL_USB_RESET and KERNEL_SDIO_TIMEOUT, the port or host: "2-1", "mmc0". With a disk there, the
     * message is one of KERNEL_DISK_RESET. Otherwise empty. */
    char bus_device[LOG_DEVICE_SIZE];
};

/* On a match, also cuts from `text` the end that could name its owner's files. What is left
 * matches alike, so that a capture gives the same result. */
bool log_match(char *text, struct log_match *match);
