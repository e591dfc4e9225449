#include "probes/power_sensor.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "probes/readings.h"

enum { MOST_MILLIWATTS = 5000000, MOST_MILLIVOLTS = 200000 };

static int folded(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A' + 'a';
    return c && strchr(" _:/", c) ? '-' : c;
}

/* People type "ina3221/vdd_in" for "ina3221-VDD_IN". */
static bool reads_alike(const char *typed, const char *name)
{
    while (*typed && folded(*typed) == folded(*name)) {
        typed++;
        name++;
    }
    return !*typed && !*name;
}

static bool names_the_device(const struct probe_settings *settings)
{
    const struct device *device = settings->device;
    char parent[KERNEL_PATH_SIZE]; /* ends in the bus address, "1-0040", which no reboot changes */
    return reads_alike(settings->meter, device->name) || reads_alike(settings->meter, device->driver) ||
           reads_alike(settings->meter, file_name(device->path)) ||
           (sysroot_resolve(settings->root, parent, "%s/device", device->path) &&
            reads_alike(settings->meter, file_name(parent)));
}

static bool is_the_meter(const struct probe_settings *settings, const char *instance, const char *rail)
{
    bool jetson_input = text_is(rail, "VDD_IN") || text_is(rail, "POM_5V_IN");
    if (!settings->meter)
        return jetson_input;
    if (rail && (reads_alike(settings->meter, instance) || reads_alike(settings->meter, rail)))
        return true;
    return (!rail || jetson_input) && names_the_device(settings);
}

void power_sensor_declare(struct power_sensor *sensor, const struct probe_settings *settings,
                          struct stream *stream, const char *rail, bool has_voltage)
{
    char instance[ID_SIZE];
    text_copy(instance, sizeof instance, settings->device->name);
    if (rail)
        device_name_tidy(text_append(instance, sizeof instance, "-%s", rail));
    *sensor = (struct power_sensor){stream_series(stream, ROLE_SENSOR_POWER, instance, rail), -1, -1, -1};
    if (has_voltage)
        sensor->voltage = stream_series(stream, ROLE_SENSOR_VOLTAGE, instance, rail);
    if (model_find(&stream->model, ROLE_POWER_METER, NULL) >= 0 || !is_the_meter(settings, instance, rail))
        return;
    sensor->meter = stream_series(stream, ROLE_POWER_METER, NULL, NULL);
    if (has_voltage)
        sensor->input = stream_series(stream, ROLE_POWER_INPUT, NULL, NULL);
    stream_fact(stream, FACT_POWER_METER_SENSOR, NULL, "%s", instance);
}

void power_sensor_set(const struct power_sensor *sensor, struct stream *stream, value_t milliwatts,
                      value_t millivolts)
{
    milliwatts = reading_within(milliwatts, 0, MOST_MILLIWATTS);
    millivolts = reading_within(millivolts, 0, MOST_MILLIVOLTS);
    stream_set_value(stream, sensor->power, milliwatts);
    stream_set_value(stream, sensor->meter, milliwatts);
    stream_set_value(stream, sensor->voltage, millivolts);
    stream_set_value(stream, sensor->input, millivolts);
}

value_t power_from(value_t millivolts, value_t milliamps)
{
    if (!value_known(millivolts) || !value_known(milliamps))
        return value_known(millivolts) ? milliamps : millivolts;
    return value_from_number(fabs((double)millivolts * (double)milliamps) / 1000, 0);
}
