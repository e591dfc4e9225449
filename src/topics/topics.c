#include "topics/topics.h"

#include <string.h>

#include "base/text.h"
#include "topics/sheet.h"

static topic_fn tell_others, tell_problems;

static const struct topic {
    const char *title;
    topic_fn *tell;
    const char *covers; /* the first words of its series */
    topic_fn *brief;    /* its part in a report's list of the board's facts */
} topics[] = {
    {"Board", tell_board, " memory swap ", brief_board},
    {"Throttling", tell_throttling, " throttle cooling "},
    {"CPU", tell_cpu, " cpu soc cluster "},
    {"Temperatures", tell_temperatures, " temp "},
    {"Fans", tell_fans, " fan "},
    {"Power", tell_power, " power rail sensor battery "},
    {"Supply", tell_supply, ""},
    {"USB", tell_usb, " usb ", brief_usb},
    {"PCIe", tell_pcie, " pcie ", brief_pcie},
    {"Disks", tell_disks, " disk ", brief_disks},
    {"GPIO", tell_gpio, ""},
    {"Other readings", tell_others, ""},
    {"Not read", tell_problems, ""},
};

static bool has_topic(const struct series *series)
{
    char word[ID_SIZE + 2];
    text_format(word, sizeof word, " %.*s ", (int)strcspn(series->id, ".["), series->id);
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strstr(topics[i].covers, word))
            return true;
    return false;
}

/* So that a new probe shows without a topic of its own. */
static void tell_others(struct sheet *sheet, const struct model *model)
{
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        if (value_known(model->values[i]) && !has_topic(series))
            sheet_row(sheet, series->id, "%s", sheet_reading(sheet, series, series->decimals).text);
    }
}

static void tell_problems(struct sheet *sheet, const struct model *model)
{
    for_each_fact (problem, model, FACT_PROBE_PROBLEM)
        sheet_row(sheet, problem->instance, "%s", problem->value);
}

void topics_write(struct page *page, const struct model *model)
{
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        struct sheet sheet = {model, {.columns = 2}};
        topics[i].tell(&sheet, model);
        page_pairs(page, topics[i].title, sheet.rows);
    }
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
