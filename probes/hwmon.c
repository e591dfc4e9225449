#include "probes/hwmon.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

bool hwmon_is_drive(const struct device *chip)
{
    return text_is(chip->driver, "nvme") || text_is(chip->driver, "drivetemp");
}

static bool name_after_entry(struct sysroot *root, struct device *chip, const char *folder)
{
    struct names names = sysroot_list(root, "", "%s/%s", chip->path, folder);
    bool found = names.count > 0;
    if (found)
        text_copy(chip->name, sizeof chip->name, names.items[0]);
    names_free(&names);
    return found;
}

/* A drive's sensor goes by the name of the drive, or of its NVMe controller. That is the sensor's parent,
 * or in older kernels its sibling. */
static void name_after_drive(struct sysroot *root, struct device *chip)
{
    static const char marker[] = "/nvme/nvme";
    char path[KERNEL_PATH_SIZE];
    if (!hwmon_is_drive(chip) || name_after_entry(root, chip, "device/block") ||
        name_after_entry(root, chip, "device/nvme"))
        return;
    if (!sysroot_resolve(root, path, "%s/device", chip->path))
        sysroot_resolve(root, path, "%s", chip->path);
    const char *controller = strstr(path, marker);
    if (controller) {
        controller += strlen("/nvme/");
        text_format(chip->name, sizeof chip->name, "%.*s", (int)strcspn(controller, "/"), controller);
    }
}

const struct device_class hwmon_class = {"/sys/class/hwmon", "hwmon", "name", name_after_drive};

void hwmon_list(struct hwmon_channels *channels, struct stream *stream, struct sysroot *root,
                const struct device *chip, const char *prefix, const char *suffix)
{
    struct names names = sysroot_list(root, prefix, "%s", chip->path);
    channels->count = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *digits = names.items[i] + strlen(prefix);
        size_t length = strspn(digits, "0123456789");
        if (!length || length > 4 || !text_is(digits + length, suffix))
            continue;
        if (channels->count < HWMON_MAX_CHANNELS)
            channels->numbers[channels->count++] = (int)strtol(digits, NULL, 10);
        else
            stream_fact(stream, FACT_PROBE_PROBLEM, chip->name, "only its first %d %s channels are read",
                        HWMON_MAX_CHANNELS, prefix);
    }
    names_free(&names);
}

void hwmon_name(struct hwmon_name *name, struct sysroot *root, const struct device *chip, const char *prefix,
                int number, bool alone)
{
    sysroot_text(root, name->label, sizeof name->label, "%s/%s%d_label", chip->path, prefix, number);
    if (alone)
        text_copy(name->instance, sizeof name->instance, chip->name);
    else if (name->label[0])
        device_name_tidy(
            text_format(name->instance, sizeof name->instance, "%s-%s", chip->name, name->label));
    else
        text_format(name->instance, sizeof name->instance, "%s-%s%d", chip->name, prefix, number);
}
