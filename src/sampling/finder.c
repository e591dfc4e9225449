#include "sampling/finder.h"

#include <stdlib.h>

#include "base/text.h"
#include "probes/devices/hotplug.h"

struct finder {
    struct crew *crew;
    struct probe_settings settings;
    const struct probe *const *probes;
    size_t probe_count, list_count;
    struct bus_watch watch; /* started by the first search, since that reads a file */
    struct device_list lists[];
};

static void start_jobs(const struct finder *finder, const struct device_class *device_class,
                       const struct device *device)
{
    for (size_t i = 0; i < finder->probe_count; i++) {
        const struct probe *probe = finder->probes[i];
        if (probe->device_class != device_class || (probe->wants && !probe->wants(device)))
            continue;
        struct probe_job *job = probe_job_new(probe, &finder->settings, device, &finder->crew->lock);
        job->precedence = i + 1;
        crew_add(finder->crew, job);
    }
}

static void retire_jobs(const struct finder *finder, const struct device *device)
{
    for (struct probe_job *job = finder->crew->jobs; job; job = job->next) {
        if (text_is(job->device.path, device->path)) {
            job->retired = true;
            probe_job_ask(job, TASK_CLOSE, clock_monotonic_ms());
        }
    }
}

static void follow(void *context, const struct device_class *device_class, const struct device *device,
                   bool added)
{
    const struct finder *finder = context;
    pthread_mutex_lock(&finder->crew->lock);
    if (added)
        start_jobs(finder, device_class, device);
    else
        retire_jobs(finder, device);
    pthread_mutex_unlock(&finder->crew->lock);
}

static void find_devices(void *state, struct stream *stream)
{
    struct finder *finder = state;
    if (!finder->watch.root)
        bus_watch_start(&finder->watch, finder->settings.root, NULL);
    if (!bus_watch_due(&finder->watch, stream->now_ms))
        return;
    for (size_t i = 0; i < finder->list_count; i++) {
        struct device_list *list = &finder->lists[i];
        char name[ID_SIZE];
        device_list_update(list, finder->settings.root, follow, finder);
        text_format(name, sizeof name, "%s/%s*", list->device_class->folder, list->device_class->prefix);
        if (list->too_many)
            stream_fact(stream, FACT_PROBE_PROBLEM, name, "only the first %d are read", MAX_DEVICES);
        else
            stream_withdraw(stream, FACT_PROBE_PROBLEM, name);
    }
}

static void close_finder(void *state)
{
    struct finder *finder = state;
    for (size_t i = 0; i < finder->list_count; i++)
        device_list_free(&finder->lists[i]);
    bus_watch_stop(&finder->watch);
    free(finder);
}

struct probe_job *finder_new(struct crew *crew, const struct probe_settings *settings,
                             const struct probe *const *probes, size_t count)
{
    static const struct probe as_probe = {
        .name = "sensors", .sample = find_devices, .close = close_finder, .period_ms = 5000};
    struct finder *finder = must_alloc(1, sizeof *finder + count * sizeof *finder->lists);
    *finder = (struct finder){crew, *settings, probes, count};
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < finder->list_count && finder->lists[at].device_class != probes[i]->device_class)
            at++;
        if (probes[i]->device_class && at == finder->list_count)
            finder->lists[finder->list_count++].device_class = probes[i]->device_class;
    }
    struct probe_job *job = probe_job_new(&as_probe, settings, NULL, &crew->lock);
    job->state = finder;
    job->opened = true;
    return job;
}
