#include "model/hot_zones.h"

#include <math.h>

#include "base/text.h"

enum { NEAR_LIMIT_C = 5, NEAR_CRITICAL_C = 10, NEVER_HOT_BELOW_C = 35 };

double zone_critical_c(const struct model *model, const struct series *sensor)
{
    return fmin(model_fact_number(model, FACT_TEMP_CRITICAL_C, sensor->instance),
                model_fact_number(model, FACT_TEMP_SHUTDOWN_C, sensor->instance));
}

bool zone_is_near_critical(const struct model *model, const struct series *sensor, double celsius)
{
    return celsius >= NEVER_HOT_BELOW_C && celsius >= zone_critical_c(model, sensor) - NEAR_CRITICAL_C;
}

double zone_headroom_c(const struct model *model, const struct series *sensor)
{
    double celsius = model_number_of(model, sensor);
    if (!(celsius >= NEVER_HOT_BELOW_C))
        return NAN;
    double limit_c = model_fact_number(model, FACT_TEMP_LIMIT_C, sensor->instance) - NEAR_LIMIT_C;
    return fmin(limit_c, zone_critical_c(model, sensor) - NEAR_CRITICAL_C) - celsius;
}

const struct series *hottest_zone(const struct model *model, int *count)
{
    const char *headline = model_fact(model, FACT_SOC_SENSOR, NULL);
    const struct series *hottest = NULL;
    double least_c = INFINITY;
    *count = 0;
    for_each_series (sensor, model, ROLE_TEMP) {
        double headroom_c = text_is(sensor->instance, headline) ? NAN : zone_headroom_c(model, sensor);
        if (!(headroom_c <= 0))
            continue;
        ++*count;
        hottest = headroom_c < least_c ? sensor : hottest;
        least_c = fmin(headroom_c, least_c);
    }
    return hottest;
}
