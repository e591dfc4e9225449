#include "analysis/devices.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/cpu_list.h"

struct link_watch {
    int gen_index, width_index;
    value_t gen, width; /* as the timeline has them */
    struct allowance allowance;
};

struct error_watch {
    int index;
    value_t last;
    int64_t untold;
    struct allowance allowance;
};

struct usb_watch {
    int index;
    double mbps;
};

void devices_free(struct devices *devices)
{
    free(devices->usb_links);
    free(devices->links);
    free(devices->counters);
}

void devices_follow_series(struct devices *devices, const struct model *model)
{
    int index = (int)model->series_count - 1;
    const struct series *series = &model->series[index];

    if (series->role == ROLE_PCIE_GEN) {
        devices->links = must_resize(devices->links, devices->link_count + 1, sizeof *devices->links);
        devices->links[devices->link_count++] = (struct link_watch){
            index, model_find(model, ROLE_PCIE_WIDTH, series->instance), VALUE_ABSENT, VALUE_ABSENT};
    } else if (series->role == ROLE_PCIE_WIDTH) {
        for (size_t i = 0; i < devices->link_count; i++)
            if (text_is(model->series[devices->links[i].gen_index].instance, series->instance))
                devices->links[i].width_index = index;
    } else if (series->role == ROLE_USB_SPEED) {
        devices->usb_links =
            must_resize(devices->usb_links, devices->usb_count + 1, sizeof *devices->usb_links);
        devices->usb_links[devices->usb_count++] = (struct usb_watch){index, NAN};
    } else if (series->role == ROLE_PCIE_UNCORRECTED || series->role == ROLE_PCIE_ERRORS ||
               series->role == ROLE_PCIE_PORT_ERRORS || series->role == ROLE_USB_OVER_CURRENT) {
        devices->counters =
            must_resize(devices->counters, devices->counter_count + 1, sizeof *devices->counters);
        devices->counters[devices->counter_count++] = (struct error_watch){index, VALUE_ABSENT};
    }
}

void devices_follow_cpus(struct devices *devices, const char *online, bool started)
{
    if (!online[0])
        return;
    bool is_online[MAX_CPUS] = {false};
    struct cpu_list list;
    for (int i = cpu_list_parse(&list, online); i--;)
        is_online[list.numbers[i]] = true;
    for (int i = cpu_list_parse(&list, started ? devices->cpus : NULL); i--;)
        if (!is_online[list.numbers[i]]) {
            devices->lost_cpus++;
            devices->first_lost_cpu = list.numbers[i];
        }
    devices->cpus_changed |= started && devices->cpus[0];
    text_copy(devices->cpus, sizeof devices->cpus, online);
}

static const char *link_name(const struct model *model, const char *address)
{
    return fact_or(model, FACT_PCIE_NAME, address, address);
}

static char *link_words(char out[ID_SIZE], value_t gen, value_t width)
{
    text_format(out, ID_SIZE, "Gen%lld", (long long)gen);
    return value_known(width) ? text_append(out, ID_SIZE, " x%lld", (long long)width) : out;
}

/* Graphics and network cards slow their links to save power, and a graphics card has bridges of its own. */
static bool should_keep_its_speed(const char *kind)
{
    return text_is(kind, "storage") || text_is(kind, "usb") || text_is(kind, "onboard");
}

static void note_fall(struct incident *fall, const struct link_watch *link, const struct model *model,
                      value_t gen, value_t width)
{
    const char *address = model->series[link->gen_index].instance;
    bool fell = gen < link->gen || (value_known(link->width) && width < link->width);
    char before[ID_SIZE], after[ID_SIZE];
    if (fell && should_keep_its_speed(model_fact(model, FACT_PCIE_KIND, address)))
        incident_note(fall, 1, model->t_ms, address, "the link of %.100s (%.40s) fell from %s to %s",
                      link_name(model, address), address, link_words(before, link->gen, link->width),
                      link_words(after, gen, width));
}

static void take_link(struct incident *incidents, struct link_watch *link, const struct model *model,
                      struct timeline *timeline)
{
    value_t gen = model->values[link->gen_index];
    value_t width = link->width_index < 0 ? VALUE_ABSENT : model->values[link->width_index];
    if (!value_known(width))
        width = link->width;
    if (!value_known(gen) || (gen == link->gen && width == link->width))
        return;

    if (value_known(link->gen) && (gen != link->gen || value_known(link->width))) {
        note_fall(&incidents[INCIDENT_LINK_FALL], link, model, gen, width);
        if (!allowance_take(&link->allowance, model->t_ms))
            return;
        const char *address = model->series[link->gen_index].instance;
        char before[ID_SIZE], after[ID_SIZE];
        timeline_add(timeline, model->t_ms, EVENT_LINK_CHANGE, address, gen,
                     "PCIe link changed from %s to %s: %s", link_words(before, link->gen, link->width),
                     link_words(after, gen, width), link_name(model, address));
    }
    link->gen = gen;
    link->width = width;
}

static void tell_errors(struct error_watch *counter, const struct model *model, struct timeline *timeline)
{
    const struct series *series = &model->series[counter->index];
    long long rise = counter->untold;
    counter->untold = 0;

    if (series->role == ROLE_USB_OVER_CURRENT)
        timeline_add(timeline, model->t_ms, EVENT_OVER_CURRENT, "", rise,
                     rise == 1 ? "USB over-current" : "USB over-current, %lld times", rise);
    else
        timeline_add(timeline, model->t_ms, EVENT_LINK_ERRORS, series->instance, rise,
                     "%lld new PCIe error%s%s: %s", rise, rise == 1 ? "" : "s",
                     series->role == ROLE_PCIE_PORT_ERRORS ? " at the port" : "",
                     link_name(model, series->instance));
}

static void take_counter(struct incident *incidents, struct error_watch *counter, const struct model *model,
                         struct timeline *timeline)
{
    value_t count = model->values[counter->index];
    const struct series *series = &model->series[counter->index];
    int64_t rise = value_known(count) && value_known(counter->last) ? count - counter->last : 0;
    if (value_known(count))
        counter->last = count;
    if (rise > 0 && series->role == ROLE_PCIE_UNCORRECTED) { /* the other counters tell the timeline */
        incident_note(&incidents[INCIDENT_LINK_UNCORRECTED], rise, model->t_ms, series->instance,
                      "a PCIe error went uncorrected: %s", link_name(model, series->instance));
    } else if (rise > 0) {
        bool usb = series->role == ROLE_USB_OVER_CURRENT;
        counter->untold = value_add_capped(counter->untold, rise);
        incident_note(&incidents[usb ? INCIDENT_USB_OVER_CURRENT : INCIDENT_LINK_ERRORS], rise, model->t_ms,
                      series->instance, usb ? "the USB ports tripped on over-current" : "PCIe errors");
    }
    if (counter->untold && allowance_take(&counter->allowance, model->t_ms))
        tell_errors(counter, model, timeline);
}

/* After a reading without it, it may be another device. */
static void take_usb_link(struct incident *slowed, struct usb_watch *link, const struct model *model)
{
    double mbps = number_at(model, link->index);
    const char *port = model->series[link->index].instance;
    if (mbps < link->mbps && text_is(model_fact(model, FACT_USB_KIND, port), "storage"))
        incident_note(slowed, 1, model->t_ms, port, "the link of USB disk %s fell from %g to %g Mb/s", port,
                      link->mbps, mbps);
    link->mbps = mbps;
}

static void take_cpus(struct devices *devices, const struct model *model, bool loaded,
                      struct incident *offline, struct timeline *timeline)
{
    if (devices->cpus_changed)
        timeline_add(timeline, model->t_ms, EVENT_CPUS_CHANGE, devices->cpus, 0, "CPUs online are now %s",
                     devices->cpus);
    if (loaded && devices->lost_cpus == 1)
        incident_note(offline, 1, model->t_ms, "", "CPU %d went offline under load", devices->first_lost_cpu);
    else if (loaded && devices->lost_cpus)
        incident_note(offline, 1, model->t_ms, "", "%d CPUs went offline under load", devices->lost_cpus);
    devices->cpus_changed = false;
    devices->lost_cpus = 0;
}

static void take_sensor(struct devices *devices, const struct model *model, struct timeline *timeline)
{
    bool answers = value_known(plain_value(model, ROLE_SOC_TEMP));
    const char *subject = role_infos[ROLE_SOC_TEMP].metric;

    if (answers) {
        if (devices->sensor_told == ANSWER_NO)
            timeline_add(timeline, model->t_ms, EVENT_SENSOR_BACK, subject, 0,
                         "the SoC sensor is back, at %.1f C", plain_number(model, ROLE_SOC_TEMP));
        devices->sensor_told = ANSWER_YES;
    } else if (devices->sensor_told == ANSWER_YES &&
               allowance_take(&devices->sensor_allowance, model->t_ms)) {
        timeline_add(timeline, model->t_ms, EVENT_SENSOR_LOST, subject, 0, "the SoC sensor gives no reading");
        devices->sensor_told = ANSWER_NO;
    }
}

void devices_take(struct devices *devices, const struct model *model, bool loaded, struct incident *incidents,
                  struct timeline *timeline)
{
    for (size_t i = 0; i < devices->link_count; i++)
        take_link(incidents, &devices->links[i], model, timeline);
    for (size_t i = 0; i < devices->counter_count; i++)
        take_counter(incidents, &devices->counters[i], model, timeline);
    for (size_t i = 0; i < devices->usb_count; i++)
        take_usb_link(&incidents[INCIDENT_USB_SLOWED], &devices->usb_links[i], model);
    take_sensor(devices, model, timeline);
    take_cpus(devices, model, loaded, &incidents[INCIDENT_CPU_OFFLINE], timeline);
}

void devices_finish(struct devices *devices, const struct model *model, struct timeline *timeline)
{
    for (size_t i = 0; i < devices->counter_count; i++)
        if (devices->counters[i].untold)
            tell_errors(&devices->counters[i], model, timeline);
}
