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

void tell_pressure(struct sheet *sheet, const struct model *model)
{
    (void)model;
    double in = sheet_number(sheet, ROLE_SWAP_IN, NULL), out = sheet_number(sheet, ROLE_SWAP_OUT, NULL);
    if (!isnan(in) || !isnan(out))
        sheet_row(sheet, "Swapping", "in %s, out %s", describe_number(in, 2, "MB/s").text,
                  describe_number(out, 2, "MB/s").text);
}
