#include "sampling/clock_dips.h"

#include <math.h>

#include "base/text.h"
#include "model/cpu_list.h"
#include "probes/readings.h"

enum {
    FULL_LOAD_PERCENT = 97,
    NEAR_LIMIT_C = 10,
    USUAL_LIMIT_C = 80,
    LEAST_DIP = 2, /* hundredths of a second: one can be rounding */
};

static const struct series *fastest_cluster(const struct model *model)
{
    for_each_series (series, model, ROLE_CLUSTER_SLOW_TIME)
        if (text_is(model_fact(model, FACT_CLUSTER_MAX_MHZ, series->instance),
                    model_fact(model, FACT_SOC_MAX_MHZ, NULL)))
            return series;
    return NULL;
}

/* Anything less, and the governor may have lowered the clock because there was no work. */
static bool fully_loaded(const struct model *model)
{
    if (model_fact(model, FACT_RUN_PULSE_MS, NULL))
        return false;
    if (model_number(model, ROLE_CPU_LOAD, NULL) >= FULL_LOAD_PERCENT)
        return true;
    if (model_fact(model, FACT_RUN_CPUS, NULL))
        return false;
    const struct running_load *load = model_load(model, "yes");
    if (!load)
        load = model_load(model, "burn");
    if (!load)
        load = model_load(model, "matrix");
    struct cpu_list online;
    return load && load->workers >= cpu_list_parse(&online, model_fact(model, FACT_CPU_ONLINE, NULL));
}

static bool near_limit(const struct model *model)
{
    double limit = model_fact_number(model, FACT_RUN_THROTTLE_C, NULL);
    if (isnan(limit))
        limit = model_fact_number(model, FACT_SOC_THROTTLE_C, NULL);
    return model_number(model, ROLE_SOC_TEMP, NULL) >= (isnan(limit) ? USUAL_LIMIT_C : limit) - NEAR_LIMIT_C;
}

void clock_dips_follow(struct clock_dips *dips, struct stream *run)
{
    const struct model *model = &run->model;
    const struct series *cluster = fastest_cluster(model);
    if (!cluster)
        return;
    value_t slow_time = model->values[cluster - model->series];
    double mhz = model_number(model, ROLE_CLUSTER_CLOCK_REQUESTED, cluster->instance);
    bool armed = value_known(slow_time) && mhz + 1 > model_fact_number(model, FACT_SOC_MAX_MHZ, NULL) &&
                 model_value(model, ROLE_THROTTLE_HEAT, NULL) != 1 && fully_loaded(model);
    if (armed && dips->armed && slow_time - dips->slow_time >= LEAST_DIP && near_limit(model))
        dips->count++;
    dips->armed = armed;
    dips->slow_time = slow_time;

    /* A count of 0 reads as "not throttled", which an inference cannot promise where no flag does. There it
     * stays absent until the first dip, and then starts from 0, since only a rise is news. */
    value_t shown = dips->shown ? dips->count : 0;
    dips->shown |= dips->count || (armed && value_known(model_value(model, ROLE_THROTTLE_HEAT, NULL)));
    if (dips->shown)
        stream_set_value(run, reading_series_from(run, ROLE_THROTTLE_HEAT_COUNT, "cpufreq", ORIGIN_INFERRED),
                         shown);
}

void clock_dips_watch(struct clock_dips *dips, const struct stream *run)
{
    dips->armed &= model_value(&run->model, ROLE_THROTTLE_HEAT, NULL) != 1;
}
