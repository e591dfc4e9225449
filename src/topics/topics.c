#include "topics/topics.h"

#include <stdlib.h>

#include "base/text.h"
#include "topics/sheet.h"

static topic_fn tell_others, tell_problems;

static const struct topic {
    const char *title;
    topic_fn *tell;
    bool curated;    /* reports and the dashboard have their own way to show it; else they take these rows */
    topic_fn *brief; /* its part in a report's list of the board's facts */
} topics[] = {
    {"Board", tell_board, true, brief_board},
    {"Throttling", tell_throttling, true},
    {"CPU", tell_cpu, true},
    {TOPIC_ACCELERATORS, tell_accelerators},
    {"Processes", tell_processes},
    {"Pressure", tell_pressure},
    {"Temperatures", tell_temperatures, true},
    {"Room", tell_room},
    {"Fans", tell_fans, true},
    {"Power", tell_power, true},
    {"Supply", tell_supply, true},
    {"USB", tell_usb, true, brief_usb},
    {"PCIe", tell_pcie, true, brief_pcie},
    {"Disks", tell_disks, true, brief_disks},
    {TOPIC_DRIVE_HEALTH, tell_drive_health},
    {"File systems", tell_file_systems},
    {"Network", tell_network},
    {"GPIO", tell_gpio, true},
    {"Kernel log", tell_kernel_log},
    {"Last boot", tell_last_boot},
    {"Other readings", tell_others},
    {"Not read", tell_problems, true},
};

/* So that no reading is hidden, and a new probe shows without a topic of its own. */
static void tell_others(struct sheet *sheet, const struct model *model)
{
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        if (value_known(model->values[i]) && !sheet->shown[i])
            sheet_row(sheet, series->id, "%s", sheet_reading(sheet, series, series->decimals).text);
    }
}

static void tell_problems(struct sheet *sheet, const struct model *model)
{
    for_each_fact (problem, model, FACT_PROBE_PROBLEM)
        sheet_row(sheet, problem->instance, "%s", problem->value);
}

void topics_tell(const struct model *model, unsigned manner, topic_taker *take, void *context)
{
    bool *shown = must_alloc(model->series_count, sizeof *shown);
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        struct sheet sheet = {model, {.columns = 2}, manner & TOPICS_FLOWING, shown};
        topics[i].tell(&sheet, model);
        if (sheet.rows.count && !(topics[i].curated && (manner & TOPICS_PLAIN_ONLY)))
            take(context, topics[i].title, &sheet.rows);
        table_free(&sheet.rows);
    }
    free(shown);
}

struct table topics_rows(const struct model *model, const char *title)
{
    struct sheet sheet = {model, {.columns = 2}, true, must_alloc(model->series_count, sizeof *sheet.shown)};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (text_is(topics[i].title, title))
            topics[i].tell(&sheet, model);
    free(sheet.shown);
    return sheet.rows;
}

static void write_topic(void *context, const char *title, const struct table *rows)
{
    struct page *page = context;
    page->format->heading(page, HEADING_PART, title, false);
    page->format->pairs(page, rows);
}

void topics_write(struct page *page, const struct model *model)
{
    topics_tell(model, 0, write_topic, page);
}

struct table topics_in_brief(const struct model *model)
{
    struct sheet sheet = {model, {.columns = 2}};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (topics[i].brief)
            topics[i].brief(&sheet, model);
    return sheet.rows;
}

struct table topics_findings(const struct findings *findings)
{
    struct table table = {.columns = REMARK_COLUMNS};
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        table_add(&table, "%s", severity_names[finding->severity]);
        table_add(&table, "%s", finding->code);
        table_add(&table, "%s", finding->message);
        table_add(&table, "%s", finding->advice);
    }
    return table;
}
