#include "analysis/changes.h"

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

void changes_free(struct changes *changes)
{
    free(changes->links);
    free(changes->counters);
}

void changes_follow_series(struct changes *changes, const struct model *model)
{
    int index = (int)model->series_count - 1;
    const struct series *series = &model->series[index];

    if (series->role == ROLE_PCIE_GEN) {
        changes->links = must_resize(changes->links, changes->link_count + 1, sizeof *changes->links);
        changes->links[changes->link_count++] = (struct link_watch){
            index, model_find(model, ROLE_PCIE_WIDTH, series->instance), VALUE_ABSENT, VALUE_ABSENT};
    } else if (series->role == ROLE_PCIE_WIDTH) {
        for (size_t i = 0; i < changes->link_count; i++)
            if (text_is(model->series[changes->links[i].gen_index].instance, series->instance))
                changes->links[i].width_index = index;
    } else if (series->role == ROLE_PCIE_ERRORS || series->role == ROLE_PCIE_PORT_ERRORS ||
               series->role == ROLE_USB_OVER_CURRENT) {
        changes->counters =
            must_resize(changes->counters, changes->counter_count + 1, sizeof *changes->counters);
        changes->counters[changes->counter_count++] = (struct error_watch){index, VALUE_ABSENT};
    }
}

void changes_follow_cpus(struct changes *changes, const char *online, bool started)
{
    if (!online[0])
        return;
    changes->cpus_changed |= started && changes->cpus[0];
    text_copy(changes->cpus, sizeof changes->cpus, online);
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
static void note_fall(struct link_fall *fall, const struct link_watch *link, const struct model *model,
                      value_t gen, value_t width)
{
    const char *address = model->series[link->gen_index].instance;
    bool fell = gen < link->gen || (value_known(link->width) && width < link->width);
    if (!fell || fall->address[0] || !text_is(model_fact(model, FACT_PCIE_KIND, address), "storage"))
        return;
    text_copy(fall->address, sizeof fall->address, address);
    link_words(fall->from, link->gen, link->width);
    link_words(fall->to, gen, width);
}

static void take_link(struct changes *changes, struct link_watch *link, const struct model *model,
                      struct timeline *timeline)
{
    value_t gen = model->values[link->gen_index];
    value_t width = link->width_index < 0 ? VALUE_ABSENT : model->values[link->width_index];
    if (!value_known(width))
        width = link->width;
    if (!value_known(gen) || (gen == link->gen && width == link->width))
        return;

    if (value_known(link->gen) && (gen != link->gen || value_known(link->width))) {
        note_fall(&changes->first_link_fall, link, model, gen, width);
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

/* A damaged file can make a counter leap again and again. */
static void add_capped(int64_t *sum, int64_t rise)
{
    *sum = *sum + rise < VALUE_LIMIT ? *sum + rise : VALUE_LIMIT;
}

static void take_counter(struct changes *changes, struct error_watch *counter, const struct model *model,
                         struct timeline *timeline)
{
    value_t count = model->values[counter->index];
    if (value_known(count)) {
        if (value_known(counter->last) && count > counter->last) {
            bool usb = model->series[counter->index].role == ROLE_USB_OVER_CURRENT;
            add_capped(&counter->untold, count - counter->last);
            add_capped(usb ? &changes->over_currents : &changes->link_errors, count - counter->last);
        }
        counter->last = count;
    }
    if (counter->untold && allowance_take(&counter->allowance, model->t_ms))
        tell_errors(counter, model, timeline);
}

static void take_sensor(struct changes *changes, const struct model *model, struct timeline *timeline)
{
    bool answers = value_known(plain_value(model, ROLE_SOC_TEMP));
    const char *subject = role_infos[ROLE_SOC_TEMP].metric;

    if (answers) {
        if (changes->sensor_told == ANSWER_NO)
            timeline_add(timeline, model->t_ms, EVENT_SENSOR_BACK, subject, 0,
                         "the SoC sensor is back, at %.1f C", plain_number(model, ROLE_SOC_TEMP));
        changes->sensor_told = ANSWER_YES;
    } else if (changes->sensor_told == ANSWER_YES &&
               allowance_take(&changes->sensor_allowance, model->t_ms)) {
        timeline_add(timeline, model->t_ms, EVENT_SENSOR_LOST, subject, 0, "the SoC sensor gives no reading");
        changes->sensor_told = ANSWER_NO;
    }
}

void changes_take(struct changes *changes, const struct model *model, struct timeline *timeline)
{
    for (size_t i = 0; i < changes->link_count; i++)
        take_link(changes, &changes->links[i], model, timeline);
    for (size_t i = 0; i < changes->counter_count; i++)
        take_counter(changes, &changes->counters[i], model, timeline);
    take_sensor(changes, model, timeline);
    if (changes->cpus_changed)
        timeline_add(timeline, model->t_ms, EVENT_CPUS_CHANGE, changes->cpus, 0, "CPUs online are now %s",
                     changes->cpus);
    changes->cpus_changed = false;
}

void changes_finish(struct changes *changes, const struct model *model, struct timeline *timeline)
{
    for (size_t i = 0; i < changes->counter_count; i++)
        if (changes->counters[i].untold)
            tell_errors(&changes->counters[i], model, timeline);
}
