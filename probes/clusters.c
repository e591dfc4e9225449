#include "probes/clusters.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/readings.h"

value_t cluster_plausible_khz(value_t khz)
{
    return reading_within(khz, 1000, 20000000);
}

/* The table lists the fastest first. Intel's firmware adds a step for turbo, 1 MHz above the base clock. */
static value_t top_of_table(struct sysroot *root, const char *folder)
{
    char text[TEXT_SIZE], *rest;
    sysroot_text(root, text, sizeof text, "%s/scaling_available_frequencies", folder);
    value_t first = cluster_plausible_khz(strtoll(text, &rest, 10));
    value_t second = cluster_plausible_khz(strtoll(rest, NULL, 10));
    return value_known(second) && first == second + 1000 ? second : first;
}

static value_t base_khz(const struct cluster *policy, struct sysroot *root, const char *driver)
{
    value_t khz = cluster_plausible_khz(sysroot_number(root, "%s/base_frequency", policy->folder));
    /* Not for Intel, whose firmware may give both kinds of core the figure of the fast ones. */
    if (!value_known(khz) && !text_starts(driver, "intel_")) {
        value_t mhz =
            sysroot_number(root, CPU_FOLDER "/cpu%d/acpi_cppc/nominal_freq", cpu_set_first(&policy->cpus));
        mhz = reading_within(mhz, 1, 20000);
        khz = value_known(mhz) ? mhz * 1000 : VALUE_ABSENT;
    }
    if (!value_known(khz) && text_is(driver, "acpi-cpufreq"))
        khz = top_of_table(root, policy->folder);
    /* With boost off, the top clock may be the base clock, rounded another way. */
    bool possible = value_known(khz) && khz >= policy->min_khz &&
                    (!value_known(policy->max_khz) || khz <= policy->max_khz + policy->max_khz / 50);
    return possible ? khz : VALUE_ABSENT;
}

/* `cpu` is the one that the folder is named after. */
static void describe_policy(struct cluster *policy, struct sysroot *root, const char *cpu)
{
    char text[TEXT_SIZE];
    const char *folder = policy->folder;
    if (!sysroot_text(root, text, sizeof text, "%s/related_cpus", folder))
        sysroot_text(root, text, sizeof text, "%s/affected_cpus", folder);
    if (!cpu_set_add_list(&policy->cpus, text))
        cpu_set_add_list(&policy->cpus, cpu);
    policy->min_khz = cluster_plausible_khz(sysroot_number(root, "%s/cpuinfo_min_freq", folder));
    policy->max_khz = cluster_plausible_khz(sysroot_number(root, "%s/cpuinfo_max_freq", folder));
    sysroot_text(root, text, sizeof text, "%s/scaling_driver", folder);
    policy->measured = text_starts(text, "intel_") || text_starts(text, "amd-pstate") ||
                       text_starts(text, "amd_pstate") || text_is(text, "acpi-cpufreq");
    policy->base_khz = policy->measured ? base_khz(policy, root, text) : VALUE_ABSENT;
}

static struct cluster *cluster_for(struct clusters *clusters, const struct cluster *policy)
{
    for (size_t i = 0; i < clusters->count; i++) {
        struct cluster *cluster = &clusters->items[i];
        if (cluster->measured && cluster->min_khz == policy->min_khz && cluster->max_khz == policy->max_khz &&
            cluster->base_khz == policy->base_khz)
            return cluster;
    }
    clusters->items = must_resize(clusters->items, clusters->count + 1, sizeof *clusters->items);
    clusters->items[clusters->count] = *policy;
    return &clusters->items[clusters->count++];
}

static void add_policy(struct clusters *clusters, struct sysroot *root, const struct cpu_set *online,
                       const char *folder, const char *cpu)
{
    if (*cpu < '0' || *cpu > '9' || !sysroot_exists(root, "%s", folder))
        return;
    struct cluster policy = {0};
    text_copy(policy.folder, sizeof policy.folder, folder);
    describe_policy(&policy, root, cpu);
    if (cpu_set_first(&policy.cpus) < 0 ||
        (cpu_set_first(online) >= 0 && !cpu_set_overlaps(&policy.cpus, online)))
        return;
    for (size_t i = 0; i < clusters->count; i++)
        if (cpu_set_overlaps(&clusters->items[i].cpus, &policy.cpus))
            return;

    struct cluster *cluster = cluster_for(clusters, &policy);
    for (size_t i = 0; i < COUNT_OF(policy.cpus.words); i++)
        cluster->cpus.words[i] |= policy.cpus.words[i];
    cluster->clocks = must_resize(cluster->clocks, cluster->clock_count + 1, sizeof(struct kernel_file *));
    /* Linux 6.15 gave the measurement a file of its own, and may be built to keep it out of the old one. */
    bool averaged = sysroot_exists(root, "%s/cpuinfo_avg_freq", folder);
    cluster->clocks[cluster->clock_count++] = kernel_file_open(
        root, "%s/%s", folder, averaged && cluster->measured ? "cpuinfo_avg_freq" : "scaling_cur_freq");
    if (averaged && !cluster->measured)
        cluster->counted = kernel_file_open(root, "%s/cpuinfo_avg_freq", folder);
}

static void add_policies(struct clusters *clusters, struct sysroot *root, const struct cpu_set *online,
                         const char *parent, const char *prefix, const char *suffix)
{
    struct names names = sysroot_list(root, prefix, "%s", parent);
    for (size_t i = 0; i < names.count; i++) {
        char folder[KERNEL_PATH_SIZE];
        text_format(folder, sizeof folder, "%s/%s%s", parent, names.items[i], suffix);
        add_policy(clusters, root, online, folder, names.items[i] + strlen(prefix));
    }
    names_free(&names);
}

struct clusters clusters_find(struct sysroot *root, const struct cpu_set *online)
{
    struct clusters clusters = {0};
    add_policies(&clusters, root, online, CPU_FOLDER "/cpufreq", "policy", "");
    if (!clusters.count) /* before Linux 4.4 */
        add_policies(&clusters, root, online, CPU_FOLDER, "cpu", "/cpufreq");
    return clusters;
}

void clusters_free(struct clusters *clusters)
{
    for (size_t i = 0; i < clusters->count; i++) {
        for (size_t k = 0; k < clusters->items[i].clock_count; k++)
            kernel_file_close(clusters->items[i].clocks[k]);
        free(clusters->items[i].clocks);
        kernel_file_close(clusters->items[i].counted);
    }
    free(clusters->items);
    *clusters = (struct clusters){0};
}
