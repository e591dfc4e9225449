/* What a review says of the board itself. */
#include <math.h>
#include <string.h>

#include "analysis/ranges.h"
#include "base/text.h"
#include "model/ceilings.h"
#include "model/cpu_list.h"
#include "reports/review.h"
#include "topics/topics.h"

enum { MAX_CLOCK_ROWS = 8 };

/* Clusters of one advertised clock. A PC has a cluster for each CPU. */
struct clock_group {
    double advertised_mhz, base_mhz;
    double highest_mhz, soak_sum_mhz;
    int cpus, soaked_cpus;
};

static struct series_range range_of(const struct run *run, enum role role, const char *instance)
{
    return ranges_of(run->summary.ranges, model_find(run->model, role, instance));
}

/* The burn load times the host's cores, which are not a sysroot's. */
static void add_timed_cpu(struct clock_group *group, const struct run *run, const char *cpu)
{
    double mean_mhz = range_of(run, ROLE_BURN_CLOCK, cpu).mean;
    if (run_fact(run, FACT_RUN_SYSROOT) || isnan(mean_mhz))
        return;
    group->soak_sum_mhz += mean_mhz;
    group->soaked_cpus++;
}

static void add_cpus(struct clock_group *group, const struct run *run, const char *list)
{
    struct cpu_list cpus;
    group->cpus += cpu_list_parse(&cpus, list);
    for (int i = 0; i < cpus.count; i++)
        add_timed_cpu(group, run, words_of("%d", cpus.numbers[i]).text);
}

static size_t group_clusters(struct clock_group groups[MAX_CLOCK_ROWS], const struct run *run)
{
    size_t count = 0;
    for_each_fact (cluster, run->model, FACT_CLUSTER_CPUS) {
        double advertised_mhz = model_fact_number(run->model, FACT_CLUSTER_MAX_MHZ, cluster->instance);
        struct clock_group *group = groups;
        while (group < groups + count && group->advertised_mhz != advertised_mhz)
            group++;
        if (group == groups + MAX_CLOCK_ROWS || isnan(advertised_mhz))
            continue;
        if (group == groups + count)
            groups[count++] = (struct clock_group){
                advertised_mhz, model_fact_number(run->model, FACT_CLUSTER_BASE_MHZ, cluster->instance), NAN};
        add_cpus(group, run, cluster->value);
        group->highest_mhz =
            fmax(group->highest_mhz, range_of(run, ROLE_CLUSTER_CLOCK, cluster->instance).max);
    }
    if (!count) {
        groups[count++] =
            (struct clock_group){model_fact_number(run->model, FACT_SOC_MAX_MHZ, NULL), NAN, NAN};
        add_cpus(groups, run, run_fact(run, FACT_CPU_ONLINE));
    }
    if (count == 1 && isnan(groups->highest_mhz) && !groups->soaked_cpus)
        groups->highest_mhz = range_of(run, ROLE_SOC_CLOCK, NULL).max;
    return count;
}

static void add_clocks(struct table *table, const struct run *run)
{
    struct clock_group groups[MAX_CLOCK_ROWS];
    for (size_t i = 0, count = group_clusters(groups, run); i < count; i++) {
        const struct clock_group *group = &groups[i];
        struct words words = {""};
        if (group->cpus)
            words_add(&words, "%d CPU%s: ", group->cpus, group->cpus == 1 ? "" : "s");
        words_add(&words, isnan(group->advertised_mhz) ? "none advertised" : "%.0f MHz advertised",
                  group->advertised_mhz);
        if (group->base_mhz > 0)
            words_add(&words, " (base %.0f)", group->base_mhz);
        if (group->soaked_cpus)
            words_add(&words, ", %.0f MHz measured on average under burn",
                      group->soak_sum_mhz / group->soaked_cpus);
        else
            words_add(&words, isnan(group->highest_mhz) ? ", none measured" : ", up to %.0f MHz measured",
                      group->highest_mhz);
        table_add_pair(table, "Clock", words.text);
    }
}

static void add_storage(struct table *table, const struct model *model)
{
    for_each_fact (bus, model, FACT_DISK_BUS) {
        const char *disk = bus->instance;
        const char *name = model_fact(model, FACT_DISK_MODEL, disk),
                   *size = model_fact(model, FACT_DISK_SIZE_GB, disk);
        double ceiling_mbps = disk_ceiling_mbps(model, disk);
        struct words words = words_of("%s: %s%s", disk, name ? name : "", name ? ", " : "");
        if (size)
            words_add(&words, "%s GB, ", size);
        words_add(&words, "%s bus", bus->value);
        if (ceiling_mbps > 0)
            words_add(&words, " of %.0f MB/s", ceiling_mbps);
        if (model_fact(model, FACT_DISK_CLASS, disk))
            words_add(&words, ", claims %s", model_fact(model, FACT_DISK_CLASS, disk));
        table_add_pair(table, "Disk", words.text);
    }
}

static void add_network(struct table *table, const struct run *run)
{
    for_each_fact (kind, run->model, FACT_NET_KIND) {
        double mbps = range_of(run, ROLE_NET_SPEED, kind->instance).max;
        struct words words = words_of("%s: %s", kind->instance, kind->value);
        if (range_of(run, ROLE_NET_UP, kind->instance).max == 0)
            words_add(&words, ", no link");
        else if (mbps > 0)
            words_add(&words, ", %.0f Mb/s", mbps);
        table_add_pair(table, "Network", words.text);
    }
}

struct table review_facts(const struct run *run)
{
    struct table brief = topics_in_brief(run->model), table = {.columns = 2};
    bool clocks_told = false;
    for (size_t row = 0; row <= table_rows(&brief); row++) {
        const char *name = row < table_rows(&brief) ? table_cell(&brief, row, 0) : NULL;
        /* The clocks go with the governor, or else last. */
        if (!clocks_told && (!name || text_is(name, fact_infos[FACT_CLUSTER_GOVERNOR].label))) {
            add_clocks(&table, run);
            clocks_told = true;
        }
        if (name && !text_is(name, "Disk"))
            table_add_pair(&table, name, table_cell(&brief, row, 1));
    }
    table_free(&brief);
    add_storage(&table, run->model);
    add_network(&table, run);
    struct words date = run_start_date(run);
    table_add_pair(&table, "Date", words_of("%.*s", (int)strcspn(date.text, "T"), date.text).text);
    return table;
}
