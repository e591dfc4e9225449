#include "reports/background.h"

#include <string.h>

#include "base/text.h"
#include "findings/describe.h"

enum { MOST_OF_A_KIND = 24 };

static void add_facts(struct table *table, const struct model *model, enum fact_kind kind)
{
    const char *label = fact_infos[kind].label, *previous = NULL;
    int name_length = (int)strcspn(label, ","); /* a unit follows the comma, and goes with the value */
    int count = 0;
    for_each_fact (fact, model, kind) {
        /* Clusters mostly share a governor. */
        if (count == MOST_OF_A_KIND || (kind == FACT_CLUSTER_GOVERNOR && text_is(fact->value, previous)))
            continue;
        count++;
        previous = fact->value;
        table_add(table, "%.*s", name_length, label);
        if (kind == FACT_BOARD_SETTING)
            table_add(table, "%s=%s", fact->instance, fact->value);
        else
            table_add(table, "%s%s", fact->value, label[name_length] ? label + name_length + 1 : "");
    }
}

static void add_devices(struct table *table, const struct model *model)
{
    size_t most = table_rows(table) + MOST_OF_A_KIND;
    for_each_fact (fact, model, FACT_PCIE_NAME) {
        if (table_rows(table) < most && model_find(model, ROLE_PCIE_GEN, fact->instance) >= 0) {
            table_add(table, "PCIe");
            table_add(table, "%s: %s", fact->value, describe_link(model, fact->instance).text);
        }
    }
    for_each_fact (fact, model, FACT_USB_NAME) {
        if (table_rows(table) < most && model_fact(model, FACT_USB_FED_BY, fact->instance)) {
            table_add(table, "USB");
            table_add(table, "%s: %s", fact->value, describe_usb_device(model, fact->instance).text);
        }
    }
    for_each_fact (fact, model, FACT_DISK_MODEL) {
        if (table_rows(table) < most) {
            table_add(table, "Disk");
            table_add(table, "%s: %s", fact->instance, fact->value);
        }
    }
}

struct table background_board(const struct run *run)
{
    static const enum fact_kind kinds[] = {
        FACT_BOARD_MODEL,     FACT_BOARD_SOC,     FACT_BOARD_RAM,        FACT_BOARD_REVISION,
        FACT_BOARD_FIRMWARE,  FACT_BOARD_KERNEL,  FACT_CLUSTER_GOVERNOR, FACT_SOC_MAX_MHZ,
        FACT_BOARD_OVERCLOCK, FACT_BOARD_SETTING, FACT_SOC_THROTTLE_C,   FACT_RUN_CUTOFF_C,
        FACT_SUPPLY_MAX_MA,   FACT_SUPPLY_OFFERS, FACT_THROTTLE_SOURCE,  FACT_SOC_CLOCK_SOURCE,
        FACT_RUN_SYSROOT,     FACT_RUN_PROGRAM,
    };
    struct table table = {.columns = 2};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_facts(&table, run->model, kinds[i]);
    add_devices(&table, run->model);
    return table;
}

static char *time_of(const struct run *run, const struct course_event *event, char out[DURATION_TEXT])
{
    return duration_stopwatch(out, run->summary.samples ? event->t_ms - run->summary.first_ms : 0);
}

struct table background_notes(const struct run *run)
{
    struct table table = {.columns = 2};
    if (!run->course)
        return table;
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        char time[DURATION_TEXT];
        if (event->kind == EVENT_NOTE) {
            table_add(&table, "Note %zu at %s", table_rows(&table) + 1, time_of(run, event, time));
            table_add(&table, "%s", event->text);
        }
    }
    if (run->course->seen[EVENT_NOTE] > COURSE_NOTES) {
        table_add(&table, "Left out");
        table_add(&table, "%lld later notes", (long long)run->course->seen[EVENT_NOTE] - COURSE_NOTES);
    }
    return table;
}

struct table background_events(const struct run *run)
{
    struct table table = {.columns = 2};
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        char time[DURATION_TEXT];
        table_add(&table, "%s", time_of(run, event, time));
        table_add(&table, "%s%s", event->kind == EVENT_NOTE ? "note: " : "", event->text);
    }
    if (run->course->left_out) {
        table_add(&table, "Left out");
        table_add(&table, "%lld more of the same kinds; soaktop replay shows them all",
                  (long long)run->course->left_out);
    }
    return table;
}
