/* A Jetson's counts of over-current alarms, each of which slows its clocks for a moment. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/hwmon.h"
#include "probes/probes.h"
#include "probes/readings.h"

struct alarms {
    struct kernel_file *files[HWMON_MAX_CHANNELS];
    int series[HWMON_MAX_CHANNELS];
    size_t count;
};

static void *open_alarms(const struct probe_settings *settings, struct stream *stream)
{
    struct hwmon_channels channels;
    hwmon_list(&channels, stream, settings->root, settings->device, "oc", "_event_cnt");
    if (!channels.count)
        return NULL;
    struct alarms *alarms = must_alloc(1, sizeof *alarms);
    for (size_t i = 0; i < channels.count; i++, alarms->count++) {
        char name[16];
        text_format(name, sizeof name, "oc%d", channels.numbers[i]);
        alarms->files[i] = kernel_file_open(settings->root, "%s/%s_event_cnt", settings->device->path, name);
        alarms->series[i] = stream_series(stream, ROLE_THROTTLE_POWER_COUNT, name, NULL);
    }
    return alarms;
}

static void sample_alarms(void *state, struct stream *stream)
{
    const struct alarms *alarms = state;
    for (size_t i = 0; i < alarms->count; i++)
        stream_set_value(stream, alarms->series[i],
                         reading_within(kernel_file_number(alarms->files[i]), 0, VALUE_LIMIT));
}

static void close_alarms(void *state)
{
    struct alarms *alarms = state;
    for (size_t i = 0; i < alarms->count; i++)
        kernel_file_close(alarms->files[i]);
    free(alarms);
}

const struct probe over_current_probe = {.name = "over-current",
                                         .open = open_alarms,
                                         .sample = sample_alarms,
                                         .close = close_alarms,
                                         .device_class = &hwmon_class};
