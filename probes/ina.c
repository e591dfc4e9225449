/* Texas Instruments' current monitors: INA2xx with one channel, INA3221 with three. The POWER-Z USB-C meters
 * look much the same. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/hwmon.h"
#include "probes/power_sensor.h"
#include "probes/probes.h"
#include "probes/readings.h"

enum { MAX_CHANNELS = 3 };

const struct device_class iio_class = {"/sys/bus/iio/devices", "iio:device", "name"};

struct channel {
    struct power_sensor sensor;
    struct kernel_file *millivolts;
    struct kernel_file *microwatts, *milliamps; /* one of the two is NULL */
};

struct ina {
    struct channel channels[MAX_CHANNELS];
    size_t count;
};

static bool is_ina(const struct device *device)
{
    return text_starts(device->driver, "ina") || text_is(device->driver, "powerz");
}

static bool is_tegra_ina(const struct device *device)
{
    return text_is(device->driver, "ina3221x");
}

/* Where the two drivers of the INA3221 keep a channel's files. Each format takes the channel's number. */
struct layout {
    int first;
    const char *label, *millivolts, *milliamps;
};

static const struct layout in_hwmon = {1, "%s/in%d_label", "%s/in%d_input", "%s/curr%d_input"};
static const struct layout in_iio = {0, "%s/rail_name_%d", "%s/in_voltage%d_input", "%s/in_current%d_input"};

static struct ina *open_ina3221(const struct probe_settings *settings, struct stream *stream,
                                const struct layout *layout)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    struct ina *ina = must_alloc(1, sizeof *ina);
    for (int number = layout->first; number < layout->first + MAX_CHANNELS; number++) {
        char rail[HWMON_LABEL_SIZE];
        if (!sysroot_text(root, rail, sizeof rail, layout->label, path, number))
            text_format(rail, sizeof rail, "in%d", number);
        bool unused = text_is(rail, "NC") || sysroot_number(root, "%s/in%d_enable", path, number) == 0;
        if (unused || !sysroot_exists(root, layout->milliamps, path, number))
            continue;
        struct channel *channel = &ina->channels[ina->count++];
        power_sensor_declare(&channel->sensor, settings, stream, rail, true);
        channel->millivolts = kernel_file_open(root, layout->millivolts, path, number);
        channel->milliamps = kernel_file_open(root, layout->milliamps, path, number);
    }
    return ina;
}

static void *open_ina(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    if (text_starts(settings->device->driver, "ina3221"))
        return open_ina3221(settings, stream, &in_hwmon);
    struct ina *ina = must_alloc(1, sizeof *ina);
    struct channel *channel = &ina->channels[ina->count++];
    power_sensor_declare(&channel->sensor, settings, stream, NULL, true);
    int bus = text_is(settings->device->driver, "powerz") ? 0 : 1; /* an INA's in0 is its shunt */
    channel->millivolts = kernel_file_open(root, "%s/in%d_input", path, bus);
    if (sysroot_exists(root, "%s/power1_input", path))
        channel->microwatts = kernel_file_open(root, "%s/power1_input", path);
    else
        channel->milliamps = kernel_file_open(root, "%s/curr1_input", path);
    return ina;
}

/* JetPack 4 has a driver of its own, outside hwmon. */
static void *open_tegra_ina(const struct probe_settings *settings, struct stream *stream)
{
    return open_ina3221(settings, stream, &in_iio);
}

static void sample_ina(void *state, struct stream *stream)
{
    const struct ina *ina = state;
    for (size_t i = 0; i < ina->count; i++) {
        const struct channel *channel = &ina->channels[i];
        value_t millivolts = kernel_file_number(channel->millivolts);
        value_t milliwatts = channel->microwatts
                                 ? reading_divided(kernel_file_number(channel->microwatts), 1000)
                                 : power_from(millivolts, kernel_file_number(channel->milliamps));
        power_sensor_set(&channel->sensor, stream, milliwatts, millivolts);
    }
}

static void close_ina(void *state)
{
    struct ina *ina = state;
    for (size_t i = 0; i < ina->count; i++) {
        kernel_file_close(ina->channels[i].millivolts);
        kernel_file_close(ina->channels[i].microwatts);
        kernel_file_close(ina->channels[i].milliamps);
    }
    free(ina);
}

const struct probe ina_probe = {.name = "ina",
                                .open = open_ina,
                                .sample = sample_ina,
                                .close = close_ina,
                                .device_class = &hwmon_class,
                                .wants = is_ina};

const struct probe ina_iio_probe = {.name = "ina",
                                    .open = open_tegra_ina,
                                    .sample = sample_ina,
                                    .close = close_ina,
                                    .device_class = &iio_class,
                                    .wants = is_tegra_ina};
