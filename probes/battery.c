/* A battery that feeds the board: its charge, its voltage, and the power drawn from it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/power_sensor.h"
#include "probes/probes.h"
#include "probes/readings.h"

static void name_after_folder(struct sysroot *root, struct device *device)
{
    (void)root;
    text_copy(device->name, sizeof device->name, file_name(device->path));
}

const struct device_class battery_class = {"/sys/class/power_supply", "", "type", name_after_folder};

struct battery {
    struct power_sensor sensor;
    struct kernel_file *present, *status, *capacity, *microvolts;
    struct kernel_file *flow; /* microwatts or microamperes */
    bool flow_is_power;
    int charge;
};

static bool is_battery(const struct device *device)
{
    return text_is(device->driver, "Battery") || text_is(device->driver, "UPS");
}

static void *open_battery(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const char *path = settings->device->path;
    char scope[16];
    sysroot_text(root, scope, sizeof scope, "%s/scope", path);
    if (text_is(scope, "Device")) /* a mouse's, say */
        return NULL;
    if (device_is_phantom_battery(root, settings->device))
        return NULL;

    struct battery *battery = must_alloc(1, sizeof *battery);
    battery->present = kernel_file_open(root, "%s/present", path);
    battery->status = kernel_file_open(root, "%s/status", path);
    battery->capacity = kernel_file_open(root, "%s/capacity", path);
    battery->microvolts = kernel_file_open(root, "%s/voltage_now", path);
    battery->flow_is_power = sysroot_exists(root, "%s/power_now", path);
    battery->flow = kernel_file_open(root, "%s/%s_now", path, battery->flow_is_power ? "power" : "current");
    battery->charge = stream_series(stream, ROLE_BATTERY_CHARGE, settings->device->name, NULL);
    power_sensor_declare(&battery->sensor, settings, stream, NULL, true);
    return battery;
}

static value_t milliwatts_drawn(const struct battery *battery, value_t millivolts)
{
    /* With a charger plugged in, what flows says nothing about what the board takes. */
    const char *status = kernel_file_text(battery->status);
    if (status &&
        (text_starts(status, "Charging") || text_starts(status, "Full") || text_starts(status, "Not ")))
        return VALUE_ABSENT;
    value_t flow = reading_divided(kernel_file_number(battery->flow), 1000);
    if (!battery->flow_is_power)
        return power_from(millivolts, flow);
    return value_known(flow) ? llabs(flow) : flow; /* drivers disagree about the sign */
}

static void sample_battery(void *state, struct stream *stream)
{
    const struct battery *battery = state;
    if (kernel_file_number(battery->present) == 0) /* it has been taken out */
        return;
    value_t millivolts = reading_divided(kernel_file_number(battery->microvolts), 1000);
    power_sensor_set(&battery->sensor, stream, milliwatts_drawn(battery, millivolts), millivolts);
    stream_set_value(stream, battery->charge, reading_within(kernel_file_number(battery->capacity), 0, 100));
}

static void close_battery(void *state)
{
    struct battery *battery = state;
    kernel_file_close(battery->present);
    kernel_file_close(battery->status);
    kernel_file_close(battery->capacity);
    kernel_file_close(battery->microvolts);
    kernel_file_close(battery->flow);
    free(battery);
}

const struct probe battery_probe = {
    .name = "battery",
    .open = open_battery,
    .sample = sample_battery,
    .close = close_battery,
    .period_ms = 1000,
    .may_block = true,
    .device_class = &battery_class,
    .wants = is_battery,
};
