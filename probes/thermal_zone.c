/* One of the kernel's thermal zones, with its trip points. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/probes.h"
#include "probes/readings.h"
#include "probes/sensor_names.h"

const struct device_class zone_class = {"/sys/class/thermal", "thermal_zone", "type"};

struct trip {
    char type[12];
    value_t temp;
};

struct trips {
    struct trip *items; /* coolest first; the caller of read_trips() frees them */
    size_t count;
};

struct zone {
    struct kernel_file *file;
    int scale; /* to millidegrees */
    int temp, soc_temp;
};

static int coolest_first(const void *one, const void *other)
{
    value_t a = ((const struct trip *)one)->temp, b = ((const struct trip *)other)->temp;
    return (a > b) - (a < b);
}

/* A Jetson Orin has a trip at 70 C, passive or active by release, that only warns of a hot heatsink.
 * Returns its number, or VALUE_ABSENT. */
static value_t find_surface_alert(struct sysroot *root, const char *path)
{
    value_t trip = VALUE_ABSENT;
    struct names names = sysroot_list(root, "cdev", "%s", path);
    for (size_t i = 0; i < names.count; i++) {
        char type[CHIP_NAME_SIZE];
        if (!strchr(names.items[i], '_') &&
            sysroot_text(root, type, sizeof type, "%s/%s/type", path, names.items[i]) &&
            text_is(type, "hot-surface-alert"))
            trip = sysroot_number(root, "%s/%s_trip_point", path, names.items[i]);
    }
    names_free(&names);
    return trip;
}

static void read_trips(struct trips *trips, struct sysroot *root, const char *path)
{
    value_t surface_alert = find_surface_alert(root, path);
    struct names names = sysroot_list(root, "trip_point_", "%s", path);
    *trips = (struct trips){must_alloc(names.count, sizeof *trips->items), 0};
    for (size_t i = 0; i < names.count; i++) {
        if (!text_ends(names.items[i], "_type"))
            continue;
        struct trip *trip = &trips->items[trips->count];
        long number = strtol(names.items[i] + strlen("trip_point_"), NULL, 10);
        trip->temp = reading_limit(sysroot_number(root, "%s/trip_point_%ld_temp", path, number));
        sysroot_text(root, trip->type, sizeof trip->type, "%s/trip_point_%ld_type", path, number);
        trips->count += value_known(trip->temp) && number != surface_alert;
    }
    names_free(&names);
    qsort(trips->items, trips->count, sizeof *trips->items, coolest_first);
}

/* Old Allwinner and Amlogic kernels count in whole degrees, which their trips give away. */
static int scale_trips(struct trips *trips)
{
    value_t hottest = trips->count ? trips->items[trips->count - 1].temp : 0;
    if (hottest < 50 || hottest > 160)
        return 1;
    for (size_t i = 0; i < trips->count; i++)
        trips->items[i].temp *= 1000;
    return 1000;
}

static value_t first_trip(const struct trips *trips, const char *type)
{
    for (size_t i = 0; i < trips->count; i++)
        if (text_is(trips->items[i].type, type))
            return trips->items[i].temp;
    return VALUE_ABSENT;
}

static void offer_as_soc(struct stream *stream, const char *name, const struct trips *trips)
{
    char list[TEXT_SIZE] = "", text[VALUE_TEXT];
    for (size_t i = 0; i < trips->count; i++)
        if (text_is(trips->items[i].type, "active"))
            text_append(list, sizeof list, " %s", value_text(text, trips->items[i].temp, 3));
    stream_fact(stream, FACT_FAN_TRIPS_C, NULL, "%s", text_trim(list));
    reading_fact_from_milli(stream, FACT_SOC_THROTTLE_C, NULL, first_trip(trips, "passive"));
    reading_fact_from_milli(stream, FACT_SOC_CRITICAL_C, NULL, first_trip(trips, "critical"));
    stream_fact(stream, FACT_SOC_SENSOR, NULL, "%s", name);
}

static void *open_zone(const struct probe_settings *settings, struct stream *stream)
{
    const struct device *device = settings->device;
    if (device_is_phantom_battery(settings->root, device))
        return NULL;
    struct trips trips;
    read_trips(&trips, settings->root, device->path);

    struct zone *zone = must_alloc(1, sizeof *zone);
    zone->file = kernel_file_open(settings->root, "%s/temp", device->path);
    zone->scale = scale_trips(&trips);
    zone->temp = stream_series(stream, ROLE_TEMP, device->name, NULL);
    zone->soc_temp = -1;
    value_t passive = first_trip(&trips, "passive");
    reading_fact_from_milli(stream, FACT_TEMP_LIMIT_C, device->name,
                            value_known(passive) ? passive : first_trip(&trips, "hot"));
    reading_fact_from_milli(stream, FACT_TEMP_CRITICAL_C, device->name, first_trip(&trips, "critical"));
    reading_fact_from_milli(stream, FACT_TEMP_SHUTDOWN_C, device->name, first_trip(&trips, "critical"));
    if (sensor_place_of(device->name) != SENSOR_ELSEWHERE || probe_is_soc_sensor(settings, device->name)) {
        zone->soc_temp = stream_series(stream, ROLE_SOC_TEMP, NULL, NULL);
        offer_as_soc(stream, device->name, &trips);
    }
    free(trips.items);
    return zone;
}

static void sample_zone(void *state, struct stream *stream)
{
    const struct zone *zone = state;
    value_t temp = kernel_file_number(zone->file);
    if (value_known(temp) && llabs(temp) < 1000)
        temp *= zone->scale;
    temp = reading_temperature(temp);
    stream_set_value(stream, zone->temp, temp);
    stream_set_value(stream, zone->soc_temp, temp);
}

static void close_zone(void *state)
{
    struct zone *zone = state;
    kernel_file_close(zone->file);
    free(zone);
}

const struct probe zone_probe = {
    .name = "thermal",
    .open = open_zone,
    .sample = sample_zone,
    .watch = sample_zone,
    .close = close_zone,
    .device_class = &zone_class,
};
