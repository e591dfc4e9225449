/* What the operating system is doing. */
#include <math.h>

#include "model/busy.h"
#include "topics/sheet.h"

void tell_processes(struct sheet *sheet, const struct model *model)
{
    struct busy_program programs[BUSY_SLOTS];
    for (size_t i = 0, count = busy_programs(model, programs); i < count; i++)
        sheet_row(sheet, programs[i].name, "%.0f %% of a CPU", programs[i].cpu_percent);
    for_each_fact (name, model, FACT_PROCESS_NAME)
        sheet_number(sheet, ROLE_PROCESS_CPU, name->instance);

    double own = sheet_number(sheet, ROLE_PROCESS_OWN, NULL);
    double others = sheet_number(sheet, ROLE_PROCESS_OTHERS, NULL);
    if (!isnan(own))
        sheet_row(sheet, "soaktop", "%.0f %% of a CPU%s", own, model->load_count ? ", with its loads" : "");
    if (!isnan(others))
        sheet_row(sheet, "All others", "%.1f %% of the machine", others);
}

static void tell_stalls(struct sheet *sheet, const struct model *model)
{
    struct words words = {0};
    for_each_series (some, model, ROLE_PRESSURE_SOME) {
        double full = sheet_number(sheet, ROLE_PRESSURE_FULL, some->instance);
        words_add(&words, "%s%s %s", words.text[0] ? ", " : "", some->instance,
                  sheet_reading(sheet, some, 1).text);
        if (full > 0)
            words_add(&words, " (all tasks %.1f)", full);
    }
    if (words.text[0])
        sheet_row(sheet, "Stalled on", "%s", words.text);
}

void tell_pressure(struct sheet *sheet, const struct model *model)
{
    struct words averages = {0};
    for_each_series (average, model, ROLE_LOAD_AVERAGE)
        words_add(&averages, "%s%s", averages.text[0] ? ", " : "", sheet_reading(sheet, average, 2).text);
    if (averages.text[0])
        sheet_row(sheet, "Load average", "%s", averages.text);
    double waiting = sheet_number(sheet, ROLE_CPU_IOWAIT, NULL);
    if (!isnan(waiting))
        sheet_row(sheet, "I/O wait", "%.1f %%", waiting);
    tell_stalls(sheet, model);
    double in = sheet_number(sheet, ROLE_SWAP_IN, NULL), out = sheet_number(sheet, ROLE_SWAP_OUT, NULL);
    if (!isnan(in) || !isnan(out))
        sheet_row(sheet, "Swapping", "in %s, out %s", describe_number(in, 2, "MB/s").text,
                  describe_number(out, 2, "MB/s").text);
}

void tell_file_systems(struct sheet *sheet, const struct model *model)
{
    for_each_series (used, model, ROLE_FS_USED) {
        double percent = sheet_number(sheet, ROLE_FS_USED, used->instance);
        double free_mib = sheet_number(sheet, ROLE_FS_FREE, used->instance);
        double read_only = sheet_number(sheet, ROLE_FS_READ_ONLY, used->instance);
        const char *lead = read_only > 0 ? "GONE READ-ONLY, " : "";
        if (!isnan(percent))
            sheet_row(sheet, used->instance, "%s%.0f %% used, %s free", lead, floor(percent),
                      describe_number(free_mib, 0, "MiB").text);
        else if (model_value(model, ROLE_FS_READ_ONLY, used->instance) != VALUE_ABSENT)
            sheet_row(sheet, used->instance, "%sspace unknown", lead);
    }
}
