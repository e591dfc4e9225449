/* Which sensor stands for the SoC.
 *
 * Sensors named like a CPU come before those that may be one, and among equals the hottest is taken. One
 * that has been taken is only ever left for a better one, never because it failed: the cut-off must notice.
 */
#pragma once

#include "probes/sensor_names.h"
#include "sampling/offers.h"

/* Zero-initialise it but for `wanted`. */
struct soc_sensor {
    const char *wanted; /* the only one that may be chosen, or NULL */
    char name[ID_SIZE]; /* "" while there is none */
    enum sensor_place place;
    bool has_read;
};

/* Chooses again, and returns the chosen sensor's reading. */
value_t soc_sensor_choose(struct soc_sensor *sensor, struct offers offers);

/* Whether the offer is of a sensor that could be chosen next, or whose limits hold for the chosen one. */
bool soc_sensor_competes(const struct soc_sensor *sensor, const struct model *offer);

/* Says the sensor's name and the SoC's limits. */
void soc_sensor_describe(const struct soc_sensor *sensor, struct offers offers, struct stream *run);
