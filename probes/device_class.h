/* Follows a folder of like devices, such as /sys/class/hwmon, and gives each a name that it keeps. */
#pragma once

#include "probes/sysroot.h"

enum { CHIP_NAME_SIZE = 48, CHIP_PATH_SIZE = 128, MAX_DEVICES = 512 };

struct device {
    char path[CHIP_PATH_SIZE];   /* "/sys/class/hwmon/hwmon2" */
    char driver[CHIP_NAME_SIZE]; /* what it calls itself: "ina219" */
    char name[CHIP_NAME_SIZE];   /* unique in its class, and fit for a series id: "ina219-2" */
};

struct device_class {
    const char *folder, *prefix;
    const char *driver_file;

    /* Optional: a better name than the driver's. */
    void (*rename)(struct sysroot *root, struct device *device);
};

extern const struct device_class zone_class, cooling_class, hwmon_class, iio_class, rapl_class, battery_class;

/* Whether it is an empty battery bay or the kernel's test battery, or the zone or hwmon chip that mirrors
 * one. */
bool device_is_phantom_battery(struct sysroot *root, const struct device *device);

/* The devices of a class that have been seen. Zero-initialise it but for the class. */
struct device_list {
    const struct device_class *device_class;
    struct listed_device *first;
    bool too_many; /* those past MAX_DEVICES were left out */
};

typedef void device_changed(void *context, const struct device_class *device_class,
                            const struct device *device, bool added);

/* Reports what has changed. A device that vanishes is only given up once another appears, which may be
 * the same one under a new number and should then get its old name. */
void device_list_update(struct device_list *list, struct sysroot *root, device_changed *changed,
                        void *context);
void device_list_free(struct device_list *list);

/* Turns all but letters, digits and "_.:-" into '-', in place. Returns `name`. */
char *device_name_tidy(char *name);
