/* One energy counter of an Intel or AMD processor. Its domains overlap, so they are never added up. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/power_sensor.h"
#include "probes/probes.h"
#include "probes/readings.h"

enum {
    SHORTEST_SPAN_MS = 20,
    LONGEST_SPAN_MS = 600000, /* over a longer one the counter may have wrapped twice */
};

static void name_as_rapl(struct sysroot *root, struct device *device)
{
    (void)root;
    text_format(device->name, sizeof device->name, "rapl-%s", device->driver);
}

const struct device_class rapl_class = {"/sys/class/powercap", "intel-rapl:", "name", name_as_rapl};

struct rapl {
    struct power_sensor sensor;
    struct kernel_file *file;
    value_t range, microjoules, milliwatts;
    int64_t read_ms;
};

static void *open_rapl(const struct probe_settings *settings, struct stream *stream)
{
    struct rapl *rapl = must_alloc(1, sizeof *rapl);
    rapl->file = kernel_file_open(settings->root, "%s/energy_uj", settings->device->path);
    rapl->range = sysroot_number(settings->root, "%s/max_energy_range_uj", settings->device->path);
    rapl->microjoules = rapl->milliwatts = VALUE_ABSENT;
    power_sensor_declare(&rapl->sensor, settings, stream, NULL, false);
    if (kernel_file_number(rapl->file) == VALUE_DENIED)
        stream_fact(stream, FACT_PROBE_PROBLEM, "rapl", "only root may read the processor's energy counters");
    return rapl;
}

static value_t milliwatts_since(const struct rapl *rapl, value_t microjoules, int64_t span_ms)
{
    if (!value_known(microjoules))
        return microjoules;
    if (!value_known(rapl->microjoules) || span_ms > LONGEST_SPAN_MS)
        return VALUE_ABSENT;
    value_t used = microjoules - rapl->microjoules;
    if (used < 0 && rapl->range > 0)
        used += rapl->range;
    return used > 0 ? reading_divided(used, (int)span_ms) : VALUE_ABSENT; /* one that stands still is dead */
}

static void sample_rapl(void *state, struct stream *stream)
{
    struct rapl *rapl = state;
    int64_t span_ms = stream->now_ms - rapl->read_ms;
    if (span_ms >= SHORTEST_SPAN_MS || !value_known(rapl->microjoules)) {
        value_t microjoules = kernel_file_number(rapl->file);
        rapl->milliwatts = milliwatts_since(rapl, microjoules, span_ms);
        rapl->microjoules = microjoules;
        rapl->read_ms = stream->now_ms;
    }
    power_sensor_set(&rapl->sensor, stream, rapl->milliwatts, VALUE_ABSENT);
}

static void close_rapl(void *state)
{
    struct rapl *rapl = state;
    kernel_file_close(rapl->file);
    free(rapl);
}

const struct probe rapl_probe = {.name = "rapl",
                                 .open = open_rapl,
                                 .sample = sample_rapl,
                                 .close = close_rapl,
                                 .device_class = &rapl_class};
