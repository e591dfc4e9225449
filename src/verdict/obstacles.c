#include "verdict/obstacles.h"

#include <stdio.h>

#include "analysis/load/speed.h"
#include "verdict/checks.h"

struct search {
    const struct model *model;
    const struct summary *summary;
    void (*tell)(void *context, const char *words);
    void *context;
};

PRINTF_LIKE(2, 3) static void found(const struct search *search, const char *format, ...)
{
    char words[TEXT_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(words, sizeof words, format, args);
    va_end(args);
    search->tell(search->context, words);
}

/* Under a load the cores are timed, but a sysroot's cores are not the host's. */
static bool can_time_cores(const struct model *model)
{
    return !model_fact(model, FACT_RUN_SYSROOT, NULL);
}

static void find_blindness(const struct search *search)
{
    const struct model *model = search->model;
    const struct summary *summary = search->summary;
    const char *hint = model_fact(model, FACT_THROTTLE_HINT, NULL);
    if (model_value(model, ROLE_THROTTLE_HEAT, NULL) == VALUE_DENIED ||
        model_value(model, ROLE_THROTTLE_UNDERVOLTAGE, NULL) == VALUE_DENIED)
        found(search, "a throttle flag may not be read%s%s", hint ? ". " : "", hint ? hint : "");
    else if (isnan(summary->coverage.flagged_share[CAUSE_HEAT]) && !summary->speed.measured_now &&
             !can_time_cores(model))
        found(search, "this sysroot has no flag for heat and no measured clock");
}

static void find_short_timing(const struct search *search, double cpu_load_s)
{
    const struct model *model = search->model;
    const struct summary *summary = search->summary;
    if (cpu_load_s < SHORTEST_TIMING_S && can_time_cores(model) && !summary->speed.measured_now &&
        isnan(summary->coverage.flagged_share[CAUSE_HEAT]) && isnan(board_top_mhz(model)))
        found(search, TOO_SHORT_TO_TIME);
}

static double rated_mhz(const struct search *search, const struct fact *cluster)
{
    const struct model *model = search->model;
    bool alone = cluster == model_next_fact(model, FACT_CLUSTER_CPUS, NULL) &&
                 !model_next_fact(model, FACT_CLUSTER_CPUS, cluster);
    double top_mhz = alone ? board_top_mhz(model) : NAN;
    if (!(top_mhz > 0))
        top_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cluster->instance);
    double base_mhz = model_fact_number(model, FACT_CLUSTER_BASE_MHZ, cluster->instance);
    return !search->summary->speed.of_pc ? top_mhz : base_mhz > 0 ? base_mhz : top_mhz / 2;
}

/* One is enough: a PC has a cluster for each CPU. There, powersave is the usual governor, and no brake. */
static void find_brake(const struct search *search)
{
    const struct model *model = search->model;
    for_each_fact (cluster, model, FACT_CLUSTER_CPUS) {
        double rated = rated_mhz(search, cluster);
        double cap = model_number(model, ROLE_CLUSTER_CLOCK_CAP, cluster->instance);
        double lowest = model_fact_number(model, FACT_CLUSTER_MIN_MHZ, cluster->instance);
        bool saving = !search->summary->speed.of_pc && lowest < HELD_SHARE * rated &&
                      text_is(model_fact(model, FACT_CLUSTER_GOVERNOR, cluster->instance), "powersave");
        if (saving || cap < HELD_SHARE * rated) {
            found(search, "%s holds CPUs %s at %.0f MHz, under the rated %.0f MHz",
                  saving ? "the powersave governor" : "a cap", cluster->value, saving ? lowest : cap, rated);
            return;
        }
    }
}

static const char *lack_of(const struct run_figure *figure, const struct search *search)
{
    const struct model *model = search->model;
    const struct summary *summary = search->summary;
    switch (figure->need) {
    case NEED_TEMP:
        return isnan(summary->now.temp_c) && !model_fact(model, FACT_SOC_SENSOR, NULL)
                   ? "a temperature sensor"
                   : NULL;
    case NEED_AMBIENT:
        return isnan(summary->ambient_c) ? "--ambient" : NULL;
    case NEED_WATTS:
        return summary->watts_source == WATTS_NONE ? "a reading of power" : NULL;
    case NEED_VOLTS:
        return isnan(summary->lowest_input_v) ? "a reading of the input voltage" : NULL;
    default:
        return NULL;
    }
}

static bool comes_with_load(const struct model *model, enum role role)
{
    static const enum role own[] = {LOAD_ROLES(AS_ROLE)};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (role == own[i])
            return true;
    return (role == ROLE_CPU_TIMED_CLOCK || role == ROLE_SOC_CLOCK) && can_time_cores(model);
}

static void find_hopeless_limit(const struct search *search, const struct limit *limit)
{
    const struct model *model = search->model;
    const struct run_figure *figure = figure_named(limit->name);
    const char *lack = figure ? lack_of(figure, search) : NULL;
    int index = model_find_id(model, limit->name);
    struct ruling ruling = check_limit(limit, &(struct figure_source){model, search->summary});
    if (lack)
        found(search, "the limit %s needs %s", limit->text, lack);
    else if (ruling.result == VERDICT_FAIL && !ruling.may_recover)
        found(search, "%s", ruling.evidence);
    else if (!figure && (index < 0 || model->values[index] == VALUE_DENIED) &&
             !comes_with_load(model, role_of_id(limit->name)))
        found(search, "the limit %s needs %s, which this board does not show", limit->text, limit->name);
}

void obstacles_find(const struct model *model, const struct summary *summary, double cpu_load_s,
                    void (*tell)(void *context, const char *words), void *context)
{
    struct search search = {model, summary, tell, context};
    find_blindness(&search);
    if (cpu_load_s > 0) {
        find_brake(&search);
        find_short_timing(&search, cpu_load_s);
    }
    const char *list = model_fact(model, FACT_RUN_LIMITS, NULL);
    for (struct limit limit; limits_next(&list, &limit);)
        find_hopeless_limit(&search, &limit);
}
