/* What a temperature sensor's name says about where it sits. */
#pragma once

enum sensor_place {
    SENSOR_ELSEWHERE, /* a battery, a radio, the circuit board... */
    SENSOR_MAYBE_SOC,
    SENSOR_ON_CPU,
};

enum sensor_place sensor_place_of(const char *name);
