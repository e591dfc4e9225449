#include "sampling/soc_sensor.h"

#include <math.h>
#include <strings.h>

#include "base/text.h"

enum { HOTTER_BY_MILLIDEGREES = 1000 }; /* so that noise does not flip the choice */

struct candidate {
    const char *name;
    enum sensor_place place;
    value_t temp;
};

static bool is_better(struct candidate one, struct candidate other)
{
    if (value_known(one.temp) != value_known(other.temp))
        return value_known(one.temp);
    return one.place != other.place ? one.place > other.place : one.temp > other.temp;
}

static bool should_replace(const struct soc_sensor *sensor, value_t temp, struct candidate best)
{
    if (!value_known(best.temp)) /* a sensor that is silent from the start still arms the cut-off */
        return !sensor->name[0];
    if (!sensor->has_read || best.place > sensor->place)
        return true;
    return best.place == sensor->place && value_known(temp) && best.temp > temp + HOTTER_BY_MILLIDEGREES;
}

value_t soc_sensor_choose(struct soc_sensor *sensor, struct offers offers)
{
    struct candidate best = {NULL, SENSOR_ELSEWHERE, VALUE_ABSENT};
    value_t temp = VALUE_ABSENT;
    for (size_t i = 0; i < offers.count; i++) {
        struct candidate next = {model_fact(offers.items[i], FACT_SOC_SENSOR, NULL), sensor->place,
                                 model_value(offers.items[i], ROLE_SOC_TEMP, NULL)};
        if (!next.name || (sensor->wanted && strcasecmp(next.name, sensor->wanted) != 0))
            continue;
        if (text_is(next.name, sensor->name))
            temp = next.temp;
        else
            next.place = sensor_place_of(next.name);
        if (!best.name || is_better(next, best))
            best = next;
    }
    if (best.name && should_replace(sensor, temp, best)) {
        text_copy(sensor->name, sizeof sensor->name, best.name);
        sensor->place = best.place;
        temp = best.temp;
    }
    sensor->has_read |= value_known(temp);
    return temp;
}

bool soc_sensor_competes(const struct soc_sensor *sensor, const struct model *offer)
{
    const char *name = model_fact(offer, FACT_SOC_SENSOR, NULL);
    if (name && sensor->wanted)
        return text_is(name, sensor->name) || sensor_place_of(name) == SENSOR_ON_CPU;
    return name &&
           (!sensor->has_read || text_is(name, sensor->name) || sensor_place_of(name) >= sensor->place);
}

/* A limit that comes with no sensor is the firmware's, and stands. Otherwise the lowest among the sensors
 * that compete holds for all: often only one zone of a chip has trips. */
static void say_limit(const struct soc_sensor *sensor, struct offers offers, struct stream *run,
                      enum fact_kind kind)
{
    double lowest = NAN;
    for (size_t i = 0; i < offers.count; i++) {
        const struct model *offer = offers.items[i];
        double limit = model_fact_number(offer, kind, NULL);
        if (!isnan(limit) && !offer_has(offer, ROLE_SOC_TEMP)) {
            lowest = limit;
            break;
        }
        if (sensor->name[0] && soc_sensor_competes(sensor, offer))
            lowest = fmin(lowest, limit);
    }
    char text[VALUE_TEXT];
    stream_fact(run, kind, NULL, "%s", value_text(text, value_from_number(lowest, 3), 3));
}

void soc_sensor_describe(const struct soc_sensor *sensor, struct offers offers, struct stream *run)
{
    stream_fact(run, FACT_SOC_SENSOR, NULL, "%s", sensor->name);
    say_limit(sensor, offers, run, FACT_SOC_THROTTLE_C);
    say_limit(sensor, offers, run, FACT_SOC_CRITICAL_C);
}
