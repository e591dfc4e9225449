/* Sensors other than the headline's that are near their limits. */
#pragma once

#include "model/model.h"

/* Degrees left before the sensor counts as hot: negative once it is. NAN without a reading or a limit. */
double zone_headroom_c(const struct model *model, const struct series *sensor);

/* The hot one with the least headroom, or NULL. `count` is of all that are hot. */
const struct series *hottest_zone(const struct model *model, int *count);
