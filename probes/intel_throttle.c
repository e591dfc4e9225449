/* Intel's counts of thermal throttling. There is no flag, so a count that has just risen stands for one. */
#include <stdlib.h>

#include "probes/cpu_set.h"
#include "probes/probes.h"

enum {
    THROTTLED_FOR_MS = 950, /* after a rise: just short of the usual interval */
    RECENT_MS = 5000,       /* a rise over a longer time says nothing about now */
    FEW_CPUS = 16,          /* with more, the cores' counts are not read ten times a second */
};

struct counter {
    struct kernel_file *file;
    value_t last;
};

/* CPUs of one core, or of one package, count the same event. So the largest rise is taken, not the sum. */
struct counters {
    struct counter *items;
    size_t count;
    value_t total;
    int series;
    int64_t read_ms;
};

struct intel_throttle {
    struct counters cores, packages;
    int heat;
    int64_t throttled_until_ms;
};

static void add_counter(struct counters *counters, struct sysroot *root, const char *cpu, const char *kind)
{
    struct kernel_file *file =
        kernel_file_open(root, CPU_FOLDER "/%s/thermal_throttle/%s_throttle_count", cpu, kind);
    value_t count = kernel_file_number(file);
    if (!value_known(count)) {
        kernel_file_close(file);
        return;
    }
    counters->items = must_resize(counters->items, counters->count + 1, sizeof *counters->items);
    counters->items[counters->count++] = (struct counter){file, count};
    counters->total = count > counters->total ? count : counters->total;
}

static void find_counters(struct intel_throttle *intel, struct sysroot *root)
{
    struct cpu_set packages_seen = {0};
    struct names cpus = sysroot_list(root, "cpu", CPU_FOLDER);
    for (size_t i = 0; i < cpus.count; i++) {
        const char *cpu = cpus.items[i];
        if (!sysroot_exists(root, CPU_FOLDER "/%s/thermal_throttle", cpu))
            continue;
        add_counter(&intel->cores, root, cpu, "core");
        value_t package = sysroot_number(root, CPU_FOLDER "/%s/topology/physical_package_id", cpu);
        if (package >= 0 && package < MAX_CPUS) {
            if (cpu_set_has(&packages_seen, (int)package))
                continue;
            cpu_set_add(&packages_seen, (int)package);
        }
        add_counter(&intel->packages, root, cpu, "package");
    }
    names_free(&cpus);
}

static void declare(struct counters *counters, struct stream *stream, const char *kind)
{
    counters->series = counters->count ? stream_series(stream, ROLE_THROTTLE_HEAT_COUNT, kind, NULL) : -1;
    counters->read_ms = stream->now_ms;
}

static void *open_intel_throttle(const struct probe_settings *settings, struct stream *stream)
{
    struct intel_throttle *intel = must_alloc(1, sizeof *intel);
    find_counters(intel, settings->root);
    if (!intel->cores.count && !intel->packages.count) {
        free(intel);
        return NULL;
    }
    declare(&intel->cores, stream, "core");
    declare(&intel->packages, stream, "package");
    intel->heat = stream_series(stream, ROLE_THROTTLE_HEAT, NULL, NULL);
    stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "Intel's throttle counters");
    return intel;
}

/* Returns whether any could be read. */
static bool read_counters(struct intel_throttle *intel, struct counters *counters, struct stream *stream)
{
    value_t rise = 0;
    bool any = false;
    for (size_t i = 0; i < counters->count; i++) {
        struct counter *counter = &counters->items[i];
        value_t count = kernel_file_number(counter->file);
        if (!value_known(count))
            continue;
        rise = count - counter->last > rise ? count - counter->last : rise;
        counter->last = count;
        any = true;
    }
    if (rise && stream->now_ms - counters->read_ms <= RECENT_MS)
        intel->throttled_until_ms = stream->now_ms + THROTTLED_FOR_MS;
    counters->read_ms = stream->now_ms;
    counters->total += rise;
    stream_set_value(stream, counters->series, any ? counters->total : VALUE_ABSENT);
    return any;
}

static void refresh(struct intel_throttle *intel, struct stream *stream, bool cores_too)
{
    bool any = read_counters(intel, &intel->packages, stream);
    if (cores_too || !any)
        any |= read_counters(intel, &intel->cores, stream);
    stream_set_value(stream, intel->heat, any ? stream->now_ms < intel->throttled_until_ms : VALUE_ABSENT);
}

static void sample_intel_throttle(void *state, struct stream *stream)
{
    refresh(state, stream, true);
}

static void watch_intel_throttle(void *state, struct stream *stream)
{
    struct intel_throttle *intel = state;
    refresh(intel, stream, intel->cores.count <= FEW_CPUS);
}

static void free_counters(struct counters *counters)
{
    for (size_t i = 0; i < counters->count; i++)
        kernel_file_close(counters->items[i].file);
    free(counters->items);
}

static void close_intel_throttle(void *state)
{
    struct intel_throttle *intel = state;
    free_counters(&intel->cores);
    free_counters(&intel->packages);
    free(intel);
}

const struct probe intel_throttle_probe = {
    .name = "intel",
    .open = open_intel_throttle,
    .sample = sample_intel_throttle,
    .watch = watch_intel_throttle,
    .close = close_intel_throttle,
};
