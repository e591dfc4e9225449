/* What the kernel has logged, and how the last boot ended. */
#include <math.h>

#include "base/text.h"
#include "topics/sheet.h"

void tell_kernel_log(struct sheet *sheet, const struct model *model)
{
    double total = sheet_number(sheet, ROLE_KERNEL_MESSAGES, NULL);
    if (isnan(total))
        return;
    sheet_row(sheet, "Signs of trouble", total > 0 ? "%.0f" : "none", total);
    sheet_fact_row(sheet, FACT_KERNEL_BEHIND);
    for (enum kernel_kind kind = 0; kind < KERNEL_KIND_COUNT; kind++) {
        const struct kernel_kind_info *info = &kernel_kind_infos[kind];
        double count = sheet_number(sheet, ROLE_KERNEL_MESSAGES, info->name);
        if (!(count > 0))
            continue;
        char span[DURATION_TEXT];
        struct words words = describe_times(count);
        double boot_s = model_fact_number(model, FACT_KERNEL_LATEST_S, info->name);
        if (boot_s >= 0)
            words_add(&words, ", %s%s after boot", count > 1 ? "most recently " : "",
                      duration_words(span, boot_s));
        sheet_row(sheet, info->label, "%s", words.text);
    }
}

void tell_last_boot(struct sheet *sheet, const struct model *model)
{
    const char *start = model_fact(model, FACT_BOOT_START, NULL),
               *pmic = model_fact(model, FACT_SUPPLY_LAST_RESET, NULL);
    if (start)
        sheet_row(sheet, fact_infos[FACT_BOOT_START].label, "%s",
                  text_is(start, "cold") ? "cold: the power had been off" : "warm: a reboot or a reset");
    if (pmic)
        sheet_row(sheet, "PMIC blames", "%s",
                  text_is(pmic, "none") ? "nothing, which does not clear the supply" : pmic);
    sheet_fact_row(sheet, FACT_BOOT_WATCHDOG);
    sheet_fact_row(sheet, FACT_BOOT_CRASH);
    sheet_fact_row(sheet, FACT_BOOT_CRASH_FILE);
}
