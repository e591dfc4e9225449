/* What a temperature sensor's name says about where it sits. */
#pragma once

#include <stdbool.h>

enum sensor_place {
    SENSOR_ELSEWHERE, /* a battery, a radio, the circuit board... */
    SENSOR_MAYBE_SOC,
    SENSOR_ON_CPU,
};

enum sensor_place sensor_place_of(const char *name);

/* Most hwmon chips are parts of their own, so there an unknown name is not enough. */
bool sensor_chip_may_be_soc(const char *driver);
