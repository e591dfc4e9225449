/* What the probes of /sys/class/hwmon share. */
#pragma once

#include "model/stream.h"
#include "probes/device_class.h"

enum { HWMON_MAX_CHANNELS = 256, HWMON_LABEL_SIZE = 40 };

struct hwmon_channels {
    int numbers[HWMON_MAX_CHANNELS];
    size_t count;
};

/* Each N for which the chip has a file called `prefix`, N, `suffix`, in order. The stream is told if there
 * are too many. */
void hwmon_list(struct hwmon_channels *channels, struct stream *stream, struct sysroot *root,
                const struct device *chip, const char *prefix, const char *suffix);

struct hwmon_name {
    char instance[ID_SIZE];       /* "coretemp-Core-0" */
    char label[HWMON_LABEL_SIZE]; /* "Core 0", or "" */
};

/* Names a channel after its chip, and unless it is `alone` there, after its label or else its number. */
void hwmon_name(struct hwmon_name *name, struct sysroot *root, const struct device *chip, const char *prefix,
                int number, bool alone);

/* NVMe and SATA drives: each reading sends the drive a command. */
bool hwmon_is_drive(const struct device *chip);
