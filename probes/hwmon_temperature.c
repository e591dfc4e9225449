/* The temperatures of one hwmon chip or drive, unless a thermal zone shows them already. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/hwmon.h"
#include "probes/probes.h"
#include "probes/readings.h"
#include "probes/sensor_names.h"

struct sensor {
    struct kernel_file *file;
    int series;
};

struct chip {
    struct sensor *sensors;
    size_t count;
    const struct sensor *soc; /* the one that it offers as soc.temp, or NULL */
    int soc_temp;
};

/* The kernel mirrors a zone in hwmon under the zone's type, with '_' for '-'. */
static bool mirrors_a_zone(struct sysroot *root, const struct device *chip)
{
    char text[KERNEL_PATH_SIZE];
    bool found = sysroot_resolve(root, text, "%s", chip->path) && strstr(text, "/thermal_zone");
    struct names zones = sysroot_list(root, zone_class.prefix, "%s", zone_class.folder);
    for (size_t i = 0; i < zones.count && !found; i++) {
        sysroot_text(root, text, CHIP_NAME_SIZE, "%s/%s/type", zone_class.folder, zones.items[i]);
        found = text_is(text, chip->driver);
        for (char *dash = text; (dash = strchr(dash, '-'));)
            *dash = '_';
        found |= text_is(text, chip->driver);
    }
    names_free(&zones);
    return found;
}

/* How well a sensor stands for the whole processor; 0 if it does not. Tctl can hold an offset of up to 27 C.
 */
static int soc_merit(const struct device *chip, const char *label)
{
    bool from_firmware = text_starts(chip->driver, "scpi") || text_starts(chip->driver, "scmi");
    if (from_firmware ? sensor_place_of(label) != SENSOR_ON_CPU : !sensor_chip_may_be_soc(chip->driver))
        return 0;
    return text_starts(label, "Package") || text_starts(label, "Physical") || text_is(label, "Tdie") ? 2 : 1;
}

/* How many degrees under TjMax an Intel processor is set to throttle. The kernel shows it as a cooling
 * device. */
static double tcc_offset_c(struct sysroot *root)
{
    value_t offset = 0;
    struct names names = sysroot_list(root, cooling_class.prefix, "%s", cooling_class.folder);
    for (size_t i = 0; i < names.count; i++) {
        char type[CHIP_NAME_SIZE];
        sysroot_text(root, type, sizeof type, "%s/%s/type", cooling_class.folder, names.items[i]);
        if (text_is(type, "TCC Offset"))
            offset = sysroot_number(root, "%s/%s/cur_state", cooling_class.folder, names.items[i]);
    }
    names_free(&names);
    return value_known(reading_within(offset, 0, 127)) ? (double)offset : 0;
}

static void offer_as_soc(struct stream *stream, struct sysroot *root, const struct device *chip,
                         const char *instance)
{
    double critical_c = model_fact_number(&stream->model, FACT_TEMP_CRITICAL_C, instance);
    reading_fact_from_milli(stream, FACT_SOC_CRITICAL_C, NULL, value_from_number(critical_c, 3));
    if (text_is(chip->driver, "coretemp")) /* what it calls critical is TjMax, where throttling starts */
        reading_fact_from_milli(stream, FACT_SOC_THROTTLE_C, NULL,
                                value_from_number(critical_c - tcc_offset_c(root), 3));
    stream_fact(stream, FACT_SOC_SENSOR, NULL, "%s", instance);
}

/* Returns its merit as the SoC's sensor. */
static int open_sensor(struct sensor *sensor, const struct probe_settings *settings, struct stream *stream,
                       int number, bool alone)
{
    struct sysroot *root = settings->root;
    const struct device *chip = settings->device;
    struct hwmon_name name;
    char label[ID_SIZE] = "";
    hwmon_name(&name, root, chip, "temp", number, alone);
    if (model_find(&stream->model, ROLE_TEMP, name.instance) >= 0) /* labels can repeat */
        text_append(name.instance, sizeof name.instance, "-%d", number);
    if (name.label[0] && !(alone && hwmon_is_drive(chip)))
        text_format(label, sizeof label, "%s %s", chip->name, name.label);

    sensor->file = kernel_file_open(root, "%s/temp%d_input", chip->path, number);
    sensor->series = stream_series(stream, ROLE_TEMP, name.instance, label);
    if (!text_is(chip->driver, "k10temp")) /* whose maximum is a constant 70 C on every processor */
        reading_fact_from_milli(stream, FACT_TEMP_LIMIT_C, name.instance,
                                reading_limit(sysroot_number(root, "%s/temp%d_max", chip->path, number)));
    reading_fact_from_milli(stream, FACT_TEMP_CRITICAL_C, name.instance,
                            reading_limit(sysroot_number(root, "%s/temp%d_crit", chip->path, number)));
    bool named = probe_is_soc_sensor(settings, name.instance) && !hwmon_is_drive(chip);
    return named ? INT_MAX : soc_merit(chip, name.label);
}

static void *open_chip(const struct probe_settings *settings, struct stream *stream)
{
    const struct device *device = settings->device;
    bool drive = hwmon_is_drive(device);
    struct hwmon_channels channels;
    hwmon_list(&channels, stream, settings->root, device, "temp", "_input");
    if (!channels.count || device_is_phantom_battery(settings->root, device) ||
        (!drive && mirrors_a_zone(settings->root, device)))
        return NULL;

    struct chip *chip = must_alloc(1, sizeof *chip);
    chip->sensors = must_alloc(channels.count, sizeof *chip->sensors);
    chip->count = channels.count;
    int best = 0;
    for (size_t i = 0; i < channels.count; i++) {
        bool alone = channels.count == 1 || (drive && channels.numbers[i] == 1);
        int merit = open_sensor(&chip->sensors[i], settings, stream, channels.numbers[i], alone);
        if (merit > best) {
            best = merit;
            chip->soc = &chip->sensors[i];
        }
    }
    if (chip->soc) {
        chip->soc_temp = stream_series(stream, ROLE_SOC_TEMP, NULL, NULL);
        offer_as_soc(stream, settings->root, device, stream->model.series[chip->soc->series].instance);
    }
    return chip;
}

static void read_sensor(const struct chip *chip, const struct sensor *sensor, struct stream *stream)
{
    value_t temp = reading_temperature(kernel_file_number(sensor->file));
    stream_set_value(stream, sensor->series, temp);
    if (sensor == chip->soc)
        stream_set_value(stream, chip->soc_temp, temp);
}

static void sample_chip(void *state, struct stream *stream)
{
    const struct chip *chip = state;
    for (size_t i = 0; i < chip->count; i++)
        read_sensor(chip, &chip->sensors[i], stream);
}

static void watch_chip(void *state, struct stream *stream)
{
    const struct chip *chip = state;
    if (chip->soc)
        read_sensor(chip, chip->soc, stream);
}

static void close_chip(void *state)
{
    struct chip *chip = state;
    for (size_t i = 0; i < chip->count; i++)
        kernel_file_close(chip->sensors[i].file);
    free(chip->sensors);
    free(chip);
}

static bool is_no_drive(const struct device *device)
{
    return !hwmon_is_drive(device);
}

const struct probe chip_temperature_probe = {
    .name = "hwmon",
    .open = open_chip,
    .sample = sample_chip,
    .watch = watch_chip,
    .close = close_chip,
    .device_class = &hwmon_class,
    .wants = is_no_drive,
};

const struct probe drive_temperature_probe = {
    .name = "drive-temperature",
    .open = open_chip,
    .sample = sample_chip,
    .close = close_chip,
    .period_ms = 5000,
    .may_block = true,
    .device_class = &hwmon_class,
    .wants = hwmon_is_drive,
};
