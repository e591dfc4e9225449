#include "outputs/status.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "outputs/status_sections.h"

static const struct {
    const char *title;
    status_section *print;
    const char *topics; /* the first words of the series that it covers */
} sections[] = {
    {"Board", status_board, " memory swap "},
    {"Throttling", status_throttling, " throttle cooling "},
    {"CPU", status_cpu, " cpu soc cluster "},
    {"Temperatures", status_temperatures, " temp "},
    {"Fans", status_fans, " fan "},
    {"Power", status_power, " power rail sensor battery "},
    {"Supply", status_supply, ""},
    {"USB", status_usb, " usb "},
    {"PCIe", status_pcie, " pcie "},
    {"Disks", status_disks, " disk "},
    {"GPIO", status_gpio, ""},
};

struct words status_reading(const struct model *model, const struct series *series, int decimals)
{
    value_t value = model->values[series - model->series];
    struct words words = describe_number(model_number_of(model, series), decimals, series->unit);
    if (value == VALUE_DENIED || value == VALUE_STALE)
        words_add(&words, value == VALUE_DENIED ? " (permission denied)" : " (stopped answering)");
    else if (value_known(value) && series->origin != ORIGIN_MEASURED)
        words_add(&words, " (%s)", origin_names[series->origin]);
    return words;
}

void status_series_row(struct page *page, const struct model *model, const char *label, enum role role,
                       int decimals)
{
    int index = model_find(model, role, NULL);
    if (index >= 0)
        page_row(page, label, "%s", status_reading(model, &model->series[index], decimals).text);
}

void status_fact_row(struct page *page, const struct model *model, enum fact_kind kind)
{
    const char *value = model_fact(model, kind, NULL);
    if (value)
        page_row(page, fact_infos[kind].label, "%s", value);
}

void status_add_fact(struct words *words, const struct model *model, const char *format, enum fact_kind kind,
                     const char *instance)
{
    const char *value = model_fact(model, kind, instance);
    if (!value)
        return;
    if (words->text[0])
        words_add(words, ", ");
    words_add(words, format, value);
}

static bool has_section(const struct series *series)
{
    char topic[ID_SIZE + 2];
    text_format(topic, sizeof topic, " %.*s ", (int)strcspn(series->id, ".["), series->id);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strstr(sections[i].topics, topic))
            return true;
    return false;
}

/* So that a new probe shows without a section of its own. */
static void print_other_series(FILE *out, const struct model *model)
{
    struct page page = {out, "Other readings"};
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        if (value_known(model->values[i]) && !has_section(series))
            page_row(&page, series->id, "%s", status_reading(model, series, series->decimals).text);
    }
}

static void print_problems(FILE *out, const struct model *model)
{
    struct page page = {out, "Not read"};
    for_each_fact (problem, model, FACT_PROBE_PROBLEM)
        page_row(&page, problem->instance, "%s", problem->value);
}

void status_print_text(FILE *out, struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    const char *scenario = model_fact(model, FACT_RUN_SIMULATED, NULL);
    struct summary summary;
    analysis_summarise(analysis, &summary);

    if (scenario)
        fprintf(out, "SIMULATED (%s): ", scenario);
    fprintf(out, "%s\n%s\n", describe_board(model).text, describe_state(model, &summary).text);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        sections[i].print(&(struct page){out, sections[i].title}, model);
    print_other_series(out, model);
    print_problems(out, model);

    /* Last, where they stay in sight when the page scrolls. */
    struct findings findings = {0};
    findings_collect(&findings, model, &summary, FINDINGS_NOW);
    fprintf(out, "\nFindings%s\n%s", scenario ? " (SIMULATED)" : "", findings.count ? "" : "  none\n");
    page_print_findings(out, &findings);
    findings_free(&findings);
}
