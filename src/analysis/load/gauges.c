#include "analysis/load/gauges.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/cpu_list.h"

/* sbc-bench's published results have healthy Rockchip and Amlogic chips up to 10 % under their advertised
 * clock. The rest is for the error of a timing. */
#define LEAST_COLD_SHARE 0.895

void gauges_free(struct gauges *gauges)
{
    for (size_t i = 0; i < gauges->count; i++)
        free(gauges->items[i].loads.indexes);
    free(gauges->items);
}

static bool is_timed(enum role role)
{
    return role == ROLE_BURN_CLOCK || role == ROLE_CPU_TIMED_CLOCK;
}

void gauges_follow_series(struct gauges *gauges, const struct model *model)
{
    int index = (int)model->series_count - 1;
    enum role role = model->series[index].role;
    gauges->stale = true;
    if (role != ROLE_SOC_CLOCK && role != ROLE_SOC_CLOCK_REQUESTED && role != ROLE_CLUSTER_CLOCK &&
        !is_timed(role))
        return;
    gauges->items = must_resize(gauges->items, gauges->count + 1, sizeof *gauges->items);
    gauges->items[gauges->count++] = (struct gauge){
        .index = index,
        .best_mhz = NAN,
        .cold_mhz = NAN,
        .previous_mhz = NAN,
        .target_mhz = NAN,
        .pace = {.lowest_mhz = NAN, .highest_mhz = NAN},
    };
}

void gauges_follow_fact(struct gauges *gauges, const struct fact *fact)
{
    static const enum fact_kind kinds[] = {FACT_SOC_MAX_MHZ,  FACT_SOC_CLOCK_SOURCE, FACT_CLUSTER_CPUS,
                                           FACT_RUN_SYSROOT,  FACT_CLUSTER_MAX_MHZ,  FACT_CLUSTER_BASE_MHZ,
                                           FACT_BOARD_FAMILY, FACT_BOARD_SETTING};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        gauges->stale |= fact->kind == kinds[i];
    gauges->exist |= fact->kind == FACT_SOC_CLOCK_SOURCE;
}

/* What the look-up of every gauge shares, by CPU number. */
struct layout {
    int loads[MAX_CPUS];            /* a series, or -1 */
    const char *clusters[MAX_CPUS]; /* an instance, or NULL */
    const char *only_cluster;
    int cluster_count, cluster_clocks;
};

static int cpu_number(const char *instance)
{
    char *end;
    long number = strtol(instance, &end, 10);
    return end != instance && number >= 0 && number < MAX_CPUS ? (int)number : -1;
}

static void survey(struct layout *layout, const struct model *model)
{
    struct cpu_list cpus;
    for (size_t cpu = 0; cpu < MAX_CPUS; cpu++)
        layout->loads[cpu] = -1;
    for_each_series (series, model, ROLE_CPU_LOAD)
        if (cpu_number(series->instance) >= 0)
            layout->loads[cpu_number(series->instance)] = (int)(series - model->series);
    for_each_series (series, model, ROLE_CLUSTER_CLOCK)
        layout->cluster_clocks++;
    for_each_fact (fact, model, FACT_CLUSTER_CPUS) {
        layout->only_cluster = layout->cluster_count++ ? NULL : fact->instance;
        for (int i = cpu_list_parse(&cpus, fact->value); i--;)
            layout->clusters[cpus.numbers[i]] = fact->instance;
    }
}

static enum gauge_kind kind_of(const struct series *series, const struct setting *setting)
{
    if (is_timed(series->role))
        return GAUGE_TIMED;
    /* On a PC, cpufreq's drivers count cycles. */
    bool requested = series->origin == ORIGIN_DECLARED || series->role == ROLE_SOC_CLOCK_REQUESTED ||
                     (setting->clock_is_request && setting->pc != ANSWER_YES);
    return requested ? GAUGE_REQUESTED : GAUGE_MEASURED;
}

double board_top_mhz(const struct model *model)
{
    return higher(model_fact_number(model, FACT_SOC_MAX_MHZ, NULL),
                  model_fact_number(model, FACT_BOARD_SETTING, "arm_freq"));
}

static void look_up(struct gauge *gauge, const struct layout *layout, const struct model *model,
                    const struct setting *setting)
{
    const struct series *series = &model->series[gauge->index];
    bool one_cluster = layout->cluster_count <= 1 && layout->cluster_clocks <= 1;
    int own_cpu = is_timed(series->role) ? cpu_number(series->instance) : -1;
    const char *cluster = series->role == ROLE_CLUSTER_CLOCK ? series->instance
                          : own_cpu >= 0                     ? layout->clusters[own_cpu]
                                                             : layout->only_cluster;
    gauge->kind = kind_of(series, setting);
    gauge->drives_all = one_cluster && gauge->kind != GAUGE_TIMED;
    gauge->ignored = series->role == ROLE_SOC_CLOCK             ? setting->clock_is_timed
                     : series->role == ROLE_SOC_CLOCK_REQUESTED ? layout->cluster_clocks > 0
                                                                : false;

    bool whole = one_cluster || !series->instance[0];
    gauge->top_mhz = whole ? board_top_mhz(model) : NAN;
    if (!(gauge->top_mhz > 0))
        gauge->top_mhz = cluster ? model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cluster) : NAN;
    gauge->base_mhz = cluster ? model_fact_number(model, FACT_CLUSTER_BASE_MHZ, cluster) : NAN;
    /* A hybrid PC's clusters have their own base clocks, and their own gauges. */
    gauge->ignored |= setting->pc == ANSWER_YES && !series->instance[0] && layout->cluster_clocks > 0;

    gauge->loads.count = 0;
    for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
        bool driven = gauge->kind == GAUGE_TIMED
                          ? cpu == own_cpu
                          : one_cluster || (series->instance[0] && text_is(layout->clusters[cpu], cluster));
        if (driven && layout->loads[cpu] >= 0)
            series_list_add(&gauge->loads, layout->loads[cpu]);
    }
}

static void refresh(struct gauges *gauges, const struct model *model, const struct setting *setting)
{
    const char *family = model_fact(model, FACT_BOARD_FAMILY, NULL);
    gauges->runs_under = text_is(family, "rockchip") || text_is(family, "amlogic");
    gauges->timed_are_ours = !model_fact(model, FACT_RUN_SYSROOT, NULL);
    gauges->stale = false;

    struct layout *layout = must_alloc(1, sizeof *layout);
    survey(layout, model);
    for (size_t i = 0; i < gauges->count; i++)
        look_up(&gauges->items[i], layout, model, setting);
    free(layout);
}

static void aim(struct gauge *gauge, const struct gauges *gauges, bool pc)
{
    bool named = gauge->top_mhz > 0;
    gauge->basis = named ? BASIS_RATED : BASIS_BEST;
    gauge->target_mhz = named ? gauge->top_mhz : gauge->best_mhz;
    if (pc && gauge->base_mhz > 0) {
        gauge->basis = BASIS_BASE;
        gauge->target_mhz = gauge->base_mhz;
    } else if (pc) {
        gauge->basis = named ? BASIS_HALF_TOP : BASIS_HALF_BEST;
        gauge->target_mhz /= 2;
    } else if (named && gauges->runs_under && gauge->kind != GAUGE_REQUESTED &&
               gauge->cold_mhz >= LEAST_COLD_SHARE * gauge->top_mhz && gauge->cold_mhz < gauge->top_mhz) {
        gauge->basis = BASIS_COLD;
        gauge->target_mhz = gauge->cold_mhz;
    }
}

static double read_gauge(struct gauges *gauges, const struct gauge *gauge, const struct model *model,
                         const struct setting *setting)
{
    bool headline_known = plain_number(model, ROLE_SOC_CLOCK) > 0 && !setting->clock_is_timed;
    if (gauge->ignored || (gauge->kind == GAUGE_TIMED && !gauges->timed_are_ours))
        return NAN;
    gauges->exist |= model->values[gauge->index] != VALUE_ABSENT;
    /* These only stand in for a measured clock. A PC's other thread of a core disturbs a timing. */
    if (headline_known && (model->series[gauge->index].role == ROLE_SOC_CLOCK_REQUESTED ||
                           (gauge->kind == GAUGE_TIMED && setting->pc == ANSWER_YES &&
                            model->series[model->plain_series[ROLE_SOC_CLOCK]].origin == ORIGIN_MEASURED)))
        return NAN;
    double mhz = number_at(model, gauge->index);
    return mhz > 0 ? mhz : NAN;
}

void gauges_take(struct gauges *gauges, const struct model *model, const struct readings *readings)
{
    if (gauges->stale)
        refresh(gauges, model, &readings->setting);
    for (size_t at = 0; at < gauges->count; at++) {
        struct gauge *gauge = &gauges->items[at];
        gauge->mhz = read_gauge(gauges, gauge, model, &readings->setting);
        if (isnan(gauge->mhz))
            continue;
        /* The highest of many timings is a lucky one, so it takes two in a row. */
        double sure_mhz = gauge->kind == GAUGE_TIMED ? lower(gauge->previous_mhz, gauge->mhz) : gauge->mhz;
        gauge->previous_mhz = gauge->mhz;
        gauge->best_mhz = higher(gauge->best_mhz, sure_mhz);
        if (!readings_hot(readings))
            gauge->cold_mhz = higher(gauge->cold_mhz, sure_mhz);
        aim(gauge, gauges, readings_of_pc(readings));
    }
}

double gauge_load_percent(const struct gauge *gauge, const struct model *model)
{
    double highest = NAN;
    for (size_t i = 0; i < gauge->loads.count; i++)
        highest = higher(highest, number_at(model, gauge->loads.indexes[i]));
    return highest;
}

const char *gauge_cpus(const struct gauge *gauge, const struct model *model)
{
    const char *instance = model->series[gauge->index].instance;
    if (gauge->kind == GAUGE_TIMED || !instance[0])
        return instance;
    const char *cpus = model_fact(model, FACT_CLUSTER_CPUS, instance);
    return gauge->drives_all ? "" : cpus ? cpus : instance;
}
