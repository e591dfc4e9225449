/* What every sensor of power shares: its series, and whether it is the one at the board's input. */
#pragma once

#include "probes/probe.h"

struct power_sensor {
    int power, voltage, meter, input; /* series, or -1 */
};

/* `rail` is the label of one of a chip's several channels, or NULL. */
void power_sensor_declare(struct power_sensor *sensor, const struct probe_settings *settings,
                          struct stream *stream, const char *rail, bool has_voltage);

void power_sensor_set(const struct power_sensor *sensor, struct stream *stream, value_t milliwatts,
                      value_t millivolts);

/* Milliwatts, whichever way the current flows; else why one of the two is missing. */
value_t power_from(value_t millivolts, value_t milliamps);
