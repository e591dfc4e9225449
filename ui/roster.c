#include "ui/roster.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/cpu_list.h"

enum { MOST_HOLES_SHOWN = 16 };

/* A CPU is listed if it has a series, is online, or is one of a few holes between those that are. */
static void list_cores(struct roster *roster, const struct model *model)
{
    struct cpu_list online;
    cpu_list_parse(&online, model_fact(model, FACT_CPU_ONLINE, NULL));
    bool is_online[MAX_CPUS] = {false};
    int end = 0;
    for (int i = 0; i < online.count; i++) {
        is_online[online.numbers[i] % MAX_CPUS] = true;
        end = online.numbers[i] >= end ? online.numbers[i] + 1 : end;
    }
    int holes_end = end - online.count <= MOST_HOLES_SHOWN ? end : 0;
    for_each_series (series, model, ROLE_CPU_LOAD) {
        long number = strtol(series->instance, NULL, 10);
        end = series->instance[0] && number >= end && number < MAX_CPUS ? (int)number + 1 : end;
    }

    roster->cores = must_resize(roster->cores, (size_t)end, sizeof *roster->cores);
    roster->core_count = 0;
    for (int number = 0; number < end && number < MAX_CPUS; number++) {
        char name[VALUE_TEXT];
        value_text(name, number, 0);
        struct listed_core core = {
            number, model_find(model, ROLE_CPU_LOAD, name), model_find(model, ROLE_BURN_CLOCK, name),
            model_find(model, ROLE_BURN_GFLOPS, name), online.count && !is_online[number]};
        if (core.load >= 0 || is_online[number] || number < holes_end)
            roster->cores[roster->core_count++] = core;
    }
}

static int rank_of(const struct listed_link *link)
{
    return link->ailing ? 0 : link->onboard ? 2 : 1;
}

static void list_links(struct roster *roster, const struct model *model)
{
    roster->link_count = 0;
    for_each_fact (name, model, FACT_PCIE_NAME) {
        if (model_find(model, ROLE_PCIE_GEN, name->instance) < 0)
            continue;
        struct listed_link link = {name->value, describe_link(model, name->instance),
                                   describe_link_errors(model, name->instance)};
        link.ailing = link.state.tone >= TONE_WARNING || link.errors.tone >= TONE_WARNING;
        link.onboard = text_is(model_fact(model, FACT_PCIE_KIND, name->instance), "onboard");

        int at = roster->link_count++;
        roster->links = must_resize(roster->links, (size_t)roster->link_count, sizeof link);
        for (; at > 0 && rank_of(&roster->links[at - 1]) > rank_of(&link); at--)
            roster->links[at] = roster->links[at - 1];
        roster->links[at] = link;
    }
}

bool usb_is_built_in(const struct model *model, const char *port)
{
    const char *kind = model_fact(model, FACT_USB_KIND, port);
    return kind && (text_is(kind, "root-hub") || text_starts(kind, "onboard"));
}

static void count_usb(struct roster *roster, const struct model *model)
{
    roster->has_usb =
        model_next_fact(model, FACT_USB_NAME, NULL) || model_find(model, ROLE_USB_BUDGET, NULL) >= 0;
    roster->usb_devices = 0;
    for_each_fact (name, model, FACT_USB_NAME)
        roster->usb_devices += !usb_is_built_in(model, name->instance);
    roster->usb_budget = describe_usb_budget(model);
}

static uint64_t hash_bus_readings(const struct model *model)
{
    const uint64_t prime = UINT64_C(1099511628211);
    uint64_t hash = 0;
    for (size_t i = 0; i < model->series_count; i++) {
        const char *metric = role_infos[model->series[i].role].metric;
        if ((metric[0] == 'p' && text_starts(metric, "pcie.")) ||
            (metric[0] == 'u' && text_starts(metric, "usb.")))
            hash = (hash ^ (uint64_t)model->values[i] ^ (uint64_t)model->values[i] >> 32) * prime;
    }
    return hash;
}

bool roster_update(struct roster *roster, const struct model *model)
{
    uint64_t hash = hash_bus_readings(model);
    if (roster->filled && roster->revision == model->revision && roster->readings_hash == hash)
        return false;
    list_cores(roster, model);
    list_links(roster, model);
    count_usb(roster, model);
    roster->board = describe_board(model);
    roster->supply = describe_supply(model);
    roster->filled = true;
    roster->revision = model->revision;
    roster->readings_hash = hash;
    return true;
}

void roster_free(struct roster *roster)
{
    free(roster->cores);
    free(roster->links);
}
