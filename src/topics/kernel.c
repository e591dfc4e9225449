/* What the kernel has logged. */
#include <math.h>

#include "topics/sheet.h"

void tell_kernel_log(struct sheet *sheet, const struct model *model)
{
    double total = sheet_number(sheet, ROLE_KERNEL_MESSAGES, NULL);
    if (isnan(total))
        return;
    sheet_row(sheet, "Signs of trouble", total > 0 ? "%.0f" : "none", total);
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
