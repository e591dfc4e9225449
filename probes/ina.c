/* Texas Instruments' current monitors: INA2xx with one channel, INA3221 with three. */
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
    return text_starts(device->driver, "ina");
}

static bool is_tegra_ina(const struct device *device)
{
    return text_is(device->driver, "ina3221x");
}

/* Returns NULL for a channel that the board's maker has marked as not connected. */
static struct channel *add_rail(struct ina *ina, const struct probe_settings *settings, struct stream *stream,
                                const char *label_file, int number)
{
    char rail[HWMON_LABEL_SIZE];
    if (!sysroot_text(settings->root, rail, sizeof rail, "%s/%s", settings->device->path, label_file))
        text_format(rail, sizeof rail, "in%d", number);
    if (text_is(rail, "NC"))
        return NULL;
    struct channel *channel = &ina->channels[ina->count++];
    power_sensor_declare(&channel->sensor, settings, stream, rail, true);
    return channel;
}

static void open_ina3221(struct ina *ina, const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    for (int number = 1; number <= MAX_CHANNELS; number++) {
        char label_file[16];
        if (!sysroot_exists(root, "%s/curr%d_input", path, number) ||
            sysroot_number(root, "%s/in%d_enable", path, number) == 0)
            continue;
        text_format(label_file, sizeof label_file, "in%d_label", number);
        struct channel *channel = add_rail(ina, settings, stream, label_file, number);
        if (channel) {
            channel->millivolts = kernel_file_open(root, "%s/in%d_input", path, number);
            channel->milliamps = kernel_file_open(root, "%s/curr%d_input", path, number);
        }
    }
}

static void *open_ina(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    struct ina *ina = must_alloc(1, sizeof *ina);
    if (text_starts(settings->device->driver, "ina3221")) {
        open_ina3221(ina, settings, stream);
        return ina;
    }
    struct channel *channel = &ina->channels[ina->count++];
    power_sensor_declare(&channel->sensor, settings, stream, NULL, true);
    channel->millivolts = kernel_file_open(root, "%s/in1_input", path); /* in0 is the shunt */
    if (sysroot_exists(root, "%s/power1_input", path))
        channel->microwatts = kernel_file_open(root, "%s/power1_input", path);
    else
        channel->milliamps = kernel_file_open(root, "%s/curr1_input", path);
    return ina;
}

/* JetPack 4 has a driver of its own, outside hwmon. */
static void *open_tegra_ina(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    struct ina *ina = must_alloc(1, sizeof *ina);
    for (int number = 0; number < MAX_CHANNELS; number++) {
        char label_file[16];
        if (!sysroot_exists(root, "%s/in_current%d_input", path, number))
            continue;
        text_format(label_file, sizeof label_file, "rail_name_%d", number);
        struct channel *channel = add_rail(ina, settings, stream, label_file, number);
        if (channel) {
            channel->millivolts = kernel_file_open(root, "%s/in_voltage%d_input", path, number);
            channel->milliamps = kernel_file_open(root, "%s/in_current%d_input", path, number);
        }
    }
    return ina;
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
