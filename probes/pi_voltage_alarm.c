/* The kernel's copy of a Pi's under-voltage flag. Anyone may read it, but it lags by up to 2 s. */
#include "base/text.h"
#include "probes/probes.h"
#include "probes/readings.h"

static bool is_rpi_volt(const struct device *device)
{
    return text_is(device->driver, "rpi_volt");
}

static void *open_alarm(const struct probe_settings *settings, struct stream *stream)
{
    stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "rpi_volt (under-voltage only)");
    return kernel_file_open(settings->root, "%s/in0_lcrit_alarm", settings->device->path);
}

static void sample_alarm(void *state, struct stream *stream)
{
    stream_set_value(stream, stream_series(stream, ROLE_THROTTLE_UNDERVOLTAGE, NULL, NULL),
                     reading_within(kernel_file_number(state), 0, 1));
}

static void close_alarm(void *state)
{
    kernel_file_close(state);
}

const struct probe pi_voltage_alarm_probe = {
    .name = "rpi_volt",
    .open = open_alarm,
    .sample = sample_alarm,
    .watch = sample_alarm,
    .close = close_alarm,
    .device_class = &hwmon_class,
    .wants = is_rpi_volt,
};
