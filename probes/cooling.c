/* A cooling device through which the kernel slows a CPU. Fans, and GPU or memory clocks, are not those. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/probes.h"
#include "probes/proc_text.h"
#include "probes/readings.h"

const struct device_class cooling_class = {"/sys/class/thermal", "cooling_device", "type"};

struct cooling {
    struct kernel_file *state_file;
    struct kernel_file *transitions, *times; /* NULL unless the kernel keeps statistics */
    int state, heat, count;
    value_t step, activity, episodes;
    const char *name; /* the device's */
};

static bool slows_the_cpu(const struct device *device)
{
    static const char *const types[] = {"cpufreq",      "thermal-cpufreq", "thermal-cpucore",
                                        "cpu-balanced", "idle-",           "thermal-idle"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_starts(device->driver, types[i]))
            return true;
    return false;
}

/* Every PC has these, and throttles without them too: they can show heat, but never rule it out. */
static bool is_a_last_resort(const struct device *device)
{
    return text_is(device->driver, "Processor") || text_is(device->driver, "intel_powerclamp");
}

static void *open_cooling(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const struct device *device = settings->device;
    struct cooling *cooling = must_alloc(1, sizeof *cooling);
    cooling->state_file = kernel_file_open(root, "%s/cur_state", device->path);
    cooling->state = stream_series(stream, ROLE_COOLING_STATE, device->name, NULL);
    cooling->heat = stream_series(stream, ROLE_THROTTLE_HEAT, NULL, NULL);
    cooling->step = cooling->activity = VALUE_ABSENT;
    if (sysroot_exists(root, "%s/stats/total_trans", device->path))
        cooling->transitions = kernel_file_open(root, "%s/stats/total_trans", device->path);
    if (sysroot_exists(root, "%s/stats/time_in_state_ms", device->path))
        cooling->times = kernel_file_open(root, "%s/stats/time_in_state_ms", device->path);
    bool counts = cooling->transitions || cooling->times;
    cooling->count = counts ? stream_series(stream, ROLE_THROTTLE_HEAT_COUNT, device->name, NULL) : -1;
    stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the kernel's cooling devices");
    return cooling;
}

/* Lines read "state1\t1234". */
static value_t time_cooling(struct kernel_file *times)
{
    const char *line = kernel_file_text(times);
    if (!line || !text_starts(line, "state0"))
        return VALUE_ABSENT;
    double sum = 0;
    while ((line = proc_next_line(line)))
        sum += (double)strtoull(line + strcspn(line, " \t\n"), NULL, 10);
    return value_from_number(sum, 0);
}

/* A number that rises whenever the device acts, however briefly. */
static value_t read_activity(const struct cooling *cooling)
{
    value_t transitions = cooling->transitions ? kernel_file_number(cooling->transitions) : 0;
    value_t time = cooling->times ? time_cooling(cooling->times) : 0;
    return value_known(transitions) && value_known(time) ? transitions + time : VALUE_ABSENT;
}

static void sample_cooling(void *state, struct stream *stream)
{
    struct cooling *cooling = state;
    value_t activity = read_activity(cooling);
    value_t step = reading_within(kernel_file_number(cooling->state_file), 0, INT32_MAX);
    stream_set_value(stream, cooling->state, step);
    stream_set_value(stream, cooling->heat, value_known(step) ? step > 0 : step);
    if (!value_known(step))
        return;

    /* The flag tells of an episode that a reading has seen, so only the others are counted. */
    if (step == 0 && cooling->step == 0 && value_known(cooling->activity) && activity > cooling->activity)
        cooling->episodes++;
    if (value_known(activity) || step != cooling->step)
        cooling->activity = activity;
    cooling->step = step;
    stream_set_value(stream, cooling->count, cooling->episodes);
}

static void *open_last_resort(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    const struct device *device = settings->device;
    if (sysroot_number(settings->root, "%s/max_state", device->path) == 0) /* as in a virtual machine */
        return NULL;
    struct cooling *cooling = must_alloc(1, sizeof *cooling);
    cooling->state_file = kernel_file_open(settings->root, "%s/cur_state", device->path);
    cooling->name = device->name;
    cooling->state = cooling->heat = -1;
    return cooling;
}

/* It says nothing until it first acts. At rest, intel_powerclamp reads -1 on older kernels. */
static void sample_last_resort(void *state, struct stream *stream)
{
    struct cooling *cooling = state;
    value_t step = reading_within(kernel_file_number(cooling->state_file), -1, INT32_MAX);
    if (step > 0 && cooling->heat < 0) {
        cooling->state = stream_series(stream, ROLE_COOLING_STATE, cooling->name, NULL);
        cooling->heat = stream_series(stream, ROLE_THROTTLE_HEAT, NULL, NULL);
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the kernel's cooling devices");
    }
    stream_set_value(stream, cooling->state, step == -1 ? 0 : step);
    stream_set_value(stream, cooling->heat, value_known(step) ? step > 0 : step);
}

static void close_cooling(void *state)
{
    struct cooling *cooling = state;
    kernel_file_close(cooling->state_file);
    kernel_file_close(cooling->transitions);
    kernel_file_close(cooling->times);
    free(cooling);
}

const struct probe cooling_probe = {
    .name = "cooling",
    .open = open_cooling,
    .sample = sample_cooling,
    .watch = sample_cooling,
    .close = close_cooling,
    .device_class = &cooling_class,
    .wants = slows_the_cpu,
};

const struct probe pc_cooling_probe = {
    .name = "pc-cooling",
    .open = open_last_resort,
    .sample = sample_last_resort,
    .watch = sample_last_resort,
    .close = close_cooling,
    .period_ms = 1000,
    .device_class = &cooling_class,
    .wants = is_a_last_resort,
};
