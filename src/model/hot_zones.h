/* Sensors other than the headline's that are near their limits. */
#pragma once

#include "model/model.h"

/* NAN if the sensor names none. */
double zone_critical_c(const struct model *model, const struct series *sensor);
bool zone_is_near_critical(const struct model *model, const struct series *sensor, double celsius);

/* Degrees left before the sensor counts as hot: negative once it is. NAN without a reading or a limit. */
double zone_headroom_c(const struct model *model, const struct series *sensor);

/* The hot one with the least headroom, or NULL. `count` is of all that are hot. */
const struct series *hottest_zone(const struct model *model, int *count);
