/* The clock of each cluster as the kernel knows it. On a Pi that is only a request: see pi_throttle.c. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/clusters.h"
#include "probes/pi_revision.h"
#include "probes/probes.h"
#include "probes/proc_text.h"
#include "probes/readings.h"

enum { GOVERNOR_PERIOD_MS = 3000 };

/* What is read for one cluster besides its clock, and where it goes. */
struct gauges {
    char instance[8];
    struct kernel_file *cap, *governor, *time_in_state; /* the last may be NULL */
    int clock, requested, clock_cap, slow_time;
};

struct cpufreq {
    struct sysroot *root;
    bool on_pi;
    struct kernel_file *online_file;
    struct cpu_set online;
    struct clusters clusters;
    struct gauges *gauges; /* one for each cluster */
    value_t top_khz;
    int clock, requested;
    int64_t governors_due_ms;
};

static enum origin clock_origin(const struct cluster *cluster)
{
    return cluster->measured || cluster->counted ? ORIGIN_MEASURED : ORIGIN_DECLARED;
}

static void open_gauges(const struct cpufreq *cpufreq, const struct cluster *cluster, struct gauges *gauges,
                        struct stream *stream)
{
    struct sysroot *root = cpufreq->root;
    char cpus[TEXT_SIZE];
    const char *instance =
        text_format(gauges->instance, sizeof gauges->instance, "%d", cpu_set_first(&cluster->cpus));
    stream_fact(stream, FACT_CLUSTER_CPUS, instance, "%s", cpu_set_text(&cluster->cpus, cpus));
    reading_fact_from_milli(stream, FACT_CLUSTER_MIN_MHZ, instance, cluster->min_khz);
    reading_fact_from_milli(stream, FACT_CLUSTER_MAX_MHZ, instance, cluster->max_khz);
    reading_fact_from_milli(stream, FACT_CLUSTER_BASE_MHZ, instance, cluster->base_khz);

    gauges->cap = kernel_file_open(root, "%s/scaling_max_freq", cluster->folder);
    gauges->governor = kernel_file_open(root, "%s/scaling_governor", cluster->folder);
    gauges->clock = cpufreq->on_pi
                        ? -1
                        : reading_series_from(stream, ROLE_CLUSTER_CLOCK, instance, clock_origin(cluster));
    gauges->requested = stream_series(stream, ROLE_CLUSTER_CLOCK_REQUESTED, instance, NULL);
    gauges->clock_cap = stream_series(stream, ROLE_CLUSTER_CLOCK_CAP, instance, NULL);
    if (!cpufreq->on_pi && !cluster->measured &&
        sysroot_exists(root, "%s/stats/time_in_state", cluster->folder)) {
        gauges->time_in_state = kernel_file_open(root, "%s/stats/time_in_state", cluster->folder);
        gauges->slow_time = stream_series(stream, ROLE_CLUSTER_SLOW_TIME, instance, NULL);
    }
}

static void open_clusters(struct cpufreq *cpufreq, struct stream *stream)
{
    cpufreq->clusters = clusters_find(cpufreq->root, &cpufreq->online);
    cpufreq->gauges = must_alloc(cpufreq->clusters.count, sizeof *cpufreq->gauges);
    cpufreq->top_khz = VALUE_ABSENT;
    cpufreq->governors_due_ms = stream->now_ms;
    for (size_t i = 0; i < cpufreq->clusters.count; i++) {
        const struct cluster *cluster = &cpufreq->clusters.items[i];
        open_gauges(cpufreq, cluster, &cpufreq->gauges[i], stream);
        if (cluster->max_khz > cpufreq->top_khz)
            cpufreq->top_khz = cluster->max_khz;
    }
    reading_fact_from_milli(stream, FACT_SOC_MAX_MHZ, NULL, cpufreq->top_khz);
}

static void close_clusters(struct cpufreq *cpufreq)
{
    for (size_t i = 0; i < cpufreq->clusters.count; i++) {
        kernel_file_close(cpufreq->gauges[i].cap);
        kernel_file_close(cpufreq->gauges[i].governor);
        kernel_file_close(cpufreq->gauges[i].time_in_state);
    }
    free(cpufreq->gauges);
    clusters_free(&cpufreq->clusters);
}

static void close_cpufreq(void *state)
{
    struct cpufreq *cpufreq = state;
    close_clusters(cpufreq);
    kernel_file_close(cpufreq->online_file);
    free(cpufreq);
}

static void *open_cpufreq(const struct probe_settings *settings, struct stream *stream)
{
    struct pi_model pi;
    struct cpufreq *cpufreq = must_alloc(1, sizeof *cpufreq);
    cpufreq->root = settings->root;
    cpufreq->on_pi = pi_identify(settings->root, &pi);
    cpufreq->online_file = kernel_file_open(settings->root, CPU_FOLDER "/online");
    cpu_set_add_list(&cpufreq->online, kernel_file_text(cpufreq->online_file));
    open_clusters(cpufreq, stream);
    if (!cpufreq->clusters.count) {
        close_cpufreq(cpufreq);
        return NULL;
    }
    cpufreq->requested = stream_series(stream, ROLE_SOC_CLOCK_REQUESTED, NULL, NULL);
    cpufreq->clock = -1;
    if (!cpufreq->on_pi) {
        const struct cluster *fastest = cpufreq->clusters.items;
        while (fastest->max_khz < cpufreq->top_khz)
            fastest++;
        cpufreq->clock = reading_series_from(stream, ROLE_SOC_CLOCK, NULL, clock_origin(fastest));
        stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "%s", fastest->counted ? "counters" : "cpufreq");
    }
    return cpufreq;
}

/* A policy cannot be read while all its CPUs are offline, so look again when that changes. */
static void follow_online(struct cpufreq *cpufreq, struct stream *stream)
{
    struct cpu_set online = {0};
    if (!cpu_set_add_list(&online, kernel_file_text(cpufreq->online_file)) ||
        cpu_set_equals(&online, &cpufreq->online))
        return;
    cpufreq->online = online;
    close_clusters(cpufreq);
    open_clusters(cpufreq, stream);
}

static value_t megahertz(struct kernel_file *file)
{
    return reading_divided(cluster_plausible_khz(kernel_file_number(file)), 1000);
}

/* Each line holds a clock in kHz and the hundredths of a second spent at it. */
static value_t time_below(struct kernel_file *time_in_state, value_t khz)
{
    const char *line = kernel_file_text(time_in_state);
    if (!line || !line[0])
        return VALUE_ABSENT;
    double sum = 0;
    for (; line; line = proc_next_line(line)) {
        char *end;
        if (strtoll(line, &end, 10) < khz)
            sum += (double)strtoull(end, NULL, 10);
    }
    return value_from_number(sum, 0);
}

static void read_governor(const struct gauges *gauges, struct stream *stream)
{
    char name[32];
    const char *text = kernel_file_text(gauges->governor);
    if (text && text[0])
        stream_fact(stream, FACT_CLUSTER_GOVERNOR, gauges->instance, "%s",
                    text_trim(text_copy(name, sizeof name, text)));
}

struct clocks {
    value_t real, requested;
};

static struct clocks sample_cluster(const struct cluster *cluster, const struct gauges *gauges,
                                    struct stream *stream)
{
    value_t highest = VALUE_ABSENT;
    for (size_t i = 0; i < cluster->clock_count; i++) {
        value_t mhz = megahertz(cluster->clocks[i]);
        highest = mhz > highest ? mhz : highest;
    }
    value_t real = cluster->counted ? megahertz(cluster->counted) : highest;
    if (cluster->counted && real == VALUE_STALE) /* EAGAIN: its CPUs are idle */
        real = VALUE_ABSENT;
    stream_set_value(stream, gauges->clock, real);
    stream_set_value(stream, gauges->requested, highest);
    stream_set_value(stream, gauges->clock_cap, megahertz(gauges->cap));
    if (gauges->time_in_state)
        stream_set_value(stream, gauges->slow_time, time_below(gauges->time_in_state, cluster->max_khz));
    return (struct clocks){real, highest};
}

static void sample_cpufreq(void *state, struct stream *stream)
{
    struct cpufreq *cpufreq = state;
    follow_online(cpufreq, stream);
    bool governors_due = stream->now_ms >= cpufreq->governors_due_ms;
    if (governors_due)
        cpufreq->governors_due_ms = stream->now_ms + GOVERNOR_PERIOD_MS;

    struct clocks headline = {VALUE_ABSENT, VALUE_ABSENT};
    for (size_t i = 0; i < cpufreq->clusters.count; i++) {
        const struct cluster *cluster = &cpufreq->clusters.items[i];
        struct clocks mhz = sample_cluster(cluster, &cpufreq->gauges[i], stream);
        if (cluster->max_khz == cpufreq->top_khz && mhz.real > headline.real)
            headline.real = mhz.real;
        if (cluster->max_khz == cpufreq->top_khz && mhz.requested > headline.requested)
            headline.requested = mhz.requested;
        if (governors_due)
            read_governor(&cpufreq->gauges[i], stream);
    }
    stream_set_value(stream, cpufreq->clock, headline.real);
    stream_set_value(stream, cpufreq->requested, headline.requested);
}

const struct probe cpufreq_probe = {
    .name = "cpufreq", .open = open_cpufreq, .sample = sample_cpufreq, .close = close_cpufreq};
