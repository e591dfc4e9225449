/* Which board it is, and how it is set up. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "topics/sheet.h"
#include "topics/topics.h"

static void tell_identity(struct sheet *sheet, const struct model *model)
{
    static const enum fact_kind facts[] = {FACT_BOARD_MODEL,  FACT_BOARD_SOC,      FACT_BOARD_REVISION,
                                           FACT_BOARD_RAM,    FACT_BOARD_FIRMWARE, FACT_BOARD_BOOTLOADER,
                                           FACT_BOARD_KERNEL, FACT_BOARD_OVERCLOCK};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i] != FACT_BOARD_SOC ||
            !text_is(model_fact(model, FACT_BOARD_SOC, NULL), model_fact(model, FACT_BOARD_MODEL, NULL)))
            sheet_fact_row(sheet, facts[i]);

    struct buffer settings = {0};
    for_each_fact (setting, model, FACT_BOARD_SETTING)
        buffer_format(&settings, "%s%s=%s", settings.length ? " " : "", setting->instance, setting->value);
    table_add_pair(&sheet->rows, "Settings", settings.data);
    buffer_free(&settings);
}

struct table topics_board_and_run(const struct model *model)
{
    static const enum fact_kind facts[] = {
        FACT_CPU_ONLINE,  FACT_RUN_LABEL,   FACT_RUN_AMBIENT_C, FACT_RUN_SYSROOT,  FACT_RUN_RECORDING,
        FACT_RUN_COMMAND, FACT_RUN_PROGRAM, FACT_FILE_FORMAT,   FACT_FILE_COLUMNS, FACT_FILE_DAMAGED_LINES};
    struct sheet sheet = {model, {.columns = 2}};
    tell_identity(&sheet, model);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        sheet_fact_row(&sheet, facts[i]);
    return sheet.rows;
}

/* Not among the identity, which has to fit a panel. */
static void tell_platform(struct sheet *sheet)
{
    sheet_fact_row(sheet, FACT_BOARD_OS);
    sheet_fact_row(sheet, FACT_BOARD_ARCH);
    sheet_fact_row(sheet, FACT_CPU_CORES);
}

static void tell_share(struct sheet *sheet, const struct model *model, const char *label, enum role used,
                       enum role total)
{
    if (sheet_implies(sheet, total, NULL, 0) && sheet_implies(sheet, used, NULL, 0))
        sheet_row(sheet, label, "none");
    else if (model_number(model, total, NULL) > 0)
        sheet_row(sheet, label, "%s of %.0f MiB used",
                  describe_number(sheet_number(sheet, used, NULL), 0, "").text,
                  sheet_number(sheet, total, NULL));
}

void tell_board(struct sheet *sheet, const struct model *model)
{
    sheet_fact_row(sheet, FACT_RUN_LABEL);
    sheet_fact_row(sheet, FACT_RUN_SYSROOT);
    tell_identity(sheet, model);
    tell_platform(sheet);

    char span[DURATION_TEXT];
    double uptime_s = model_fact_number(model, FACT_BOARD_UPTIME_S, NULL);
    if (!isnan(uptime_s))
        sheet_row(sheet, "Up for", "%s", duration_words(span, uptime_s));
    tell_share(sheet, model, "Memory", ROLE_MEMORY_USED, ROLE_MEMORY_TOTAL);
    tell_share(sheet, model, "Swap", ROLE_SWAP_USED, ROLE_SWAP_TOTAL);
}

static void brief_facts(struct sheet *sheet, const struct model *model, enum fact_kind kind)
{
    const char *label = fact_infos[kind].label, *previous = NULL;
    int name_length = (int)strcspn(label, ","); /* a unit follows the comma, and goes with the value */
    int count = 0;
    for_each_fact (fact, model, kind) {
        /* Clusters mostly share a governor. */
        if (text_is(fact->value, previous) || ++count > MOST_IN_BRIEF)
            continue;
        previous = fact->value;
        table_add(&sheet->rows, "%.*s", name_length, label);
        table_add(&sheet->rows, "%s%s", fact->value, label[name_length] ? label + name_length + 1 : "");
    }
}

void brief_board(struct sheet *sheet, const struct model *model)
{
    static const enum fact_kind facts[] = {FACT_CLUSTER_GOVERNOR, FACT_SOC_MAX_MHZ,      FACT_SOC_THROTTLE_C,
                                           FACT_RUN_CUTOFF_C,     FACT_SUPPLY_MAX_MA,    FACT_SUPPLY_OFFERS,
                                           FACT_THROTTLE_SOURCE,  FACT_SOC_CLOCK_SOURCE, FACT_RUN_SYSROOT,
                                           FACT_RUN_PROGRAM};
    tell_identity(sheet, model);
    tell_platform(sheet);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        brief_facts(sheet, model, facts[i]);
}
