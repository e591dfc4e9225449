#include "analysis/devices.h"

#include <stdlib.h>

#include "base/text.h"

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

void devices_free(struct devices *devices)
{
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
    } else if (series->role == ROLE_PCIE_ERRORS || series->role == ROLE_PCIE_PORT_ERRORS ||
               series->role == ROLE_USB_OVER_CURRENT) {
        devices->counters =
            must_resize(devices->counters, devices->counter_count + 1, sizeof *devices->counters);
        devices->counters[devices->counter_count++] = (struct error_watch){index, VALUE_ABSENT};
    }
}

void devices_follow_cpus(struct devices *devices, const char *online, bool started)
{
    if (!online[0])
        return;
    devices->cpus_changed |= started && devices->cpus[0];
    text_copy(devices->cpus, sizeof devices->cpus, online);
}

static const char *link_name(const struct model *model, const char *address)
{
    const char *name = model_fact(model, FACT_PCIE_NAME, address);
    return name ? name : address;
}

static char *link_words(char out[ID_SIZE], value_t gen, value_t width)
{
    text_format(out, ID_SIZE, "Gen%lld", (long long)gen);
    return value_known(width) ? text_append(out, ID_SIZE, " x%lld", (long long)width) : out;
}

/* Only a drive's counts: graphics and network cards slow their links to save power. */
static void note_fall(struct incident *fall, const struct link_watch *link, const struct model *model,
                      value_t gen, value_t width)
{
    const char *address = model->series[link->gen_index].instance;
    bool fell = gen < link->gen || (value_known(link->width) && width < link->width);
    char before[ID_SIZE], after[ID_SIZE];
    if (fell && text_is(model_fact(model, FACT_PCIE_KIND, address), "storage"))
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
    if (value_known(count)) {
        if (value_known(counter->last) && count > counter->last) {
            const struct series *series = &model->series[counter->index];
            bool usb = series->role == ROLE_USB_OVER_CURRENT;
            counter->untold = value_add_capped(counter->untold, count - counter->last);
            incident_note(&incidents[usb ? INCIDENT_USB_OVER_CURRENT : INCIDENT_LINK_ERRORS],
                          count - counter->last, model->t_ms, series->instance,
                          usb ? "USB over-current" : "PCIe errors");
        }
        counter->last = count;
    }
    if (counter->untold && allowance_take(&counter->allowance, model->t_ms))
        tell_errors(counter, model, timeline);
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

void devices_take(struct devices *devices, const struct model *model, struct incident *incidents,
                  struct timeline *timeline)
{
    for (size_t i = 0; i < devices->link_count; i++)
        take_link(incidents, &devices->links[i], model, timeline);
    for (size_t i = 0; i < devices->counter_count; i++)
        take_counter(incidents, &devices->counters[i], model, timeline);
    take_sensor(devices, model, timeline);
    if (devices->cpus_changed)
        timeline_add(timeline, model->t_ms, EVENT_CPUS_CHANGE, devices->cpus, 0, "CPUs online are now %s",
                     devices->cpus);
    devices->cpus_changed = false;
}

void devices_finish(struct devices *devices, const struct model *model, struct timeline *timeline)
{
    for (size_t i = 0; i < devices->counter_count; i++)
        if (devices->counters[i].untold)
            tell_errors(&devices->counters[i], model, timeline);
}
