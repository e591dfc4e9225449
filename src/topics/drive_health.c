/* What drives say of their own state. */
#include <math.h>

#include "base/text.h"
#include "topics/sheet.h"

static void tell_history(struct sheet *sheet, const char *drive)
{
    double written = sheet_number(sheet, ROLE_DRIVE_WRITTEN, drive),
           hours = sheet_number(sheet, ROLE_DRIVE_POWER_ON_TIME, drive),
           throttlings = sheet_number(sheet, ROLE_DRIVE_THROTTLE_COUNT, drive),
           throttled_s = sheet_number(sheet, ROLE_DRIVE_THROTTLE_TIME, drive);
    if (isnan(written) && isnan(hours) && isnan(throttlings))
        return;
    sheet_row(sheet, "", "%s written in %s", describe_number(written, 0, "GB").text,
              describe_number(hours, 0, "h").text);
    sheet_row(sheet, "", "unsafe shutdowns %s, media errors %s",
              describe_number(sheet_number(sheet, ROLE_DRIVE_UNSAFE_SHUTDOWNS, drive), 0, "").text,
              describe_number(sheet_number(sheet, ROLE_DRIVE_MEDIA_ERRORS, drive), 0, "").text);
    /* A drive that does not count them says 0. */
    if (throttlings > 0 || throttled_s > 0)
        sheet_row(sheet, "", "slowed itself for heat %s, for %s in all", describe_times(throttlings).text,
                  describe_number(throttled_s, 0, "s").text);
    else
        sheet_row(sheet, "", "reports no slowing for heat");
}

static void tell_drive(struct sheet *sheet, const struct model *model, const char *drive)
{
    sheet_number(sheet, ROLE_DRIVE_WEAR, drive);
    struct words words = describe_wear(model, drive);
    double spare = sheet_number(sheet, ROLE_DRIVE_SPARE, drive);
    if (!isnan(spare))
        words_add(&words, ", spare %.0f %%", spare);
    if (!text_is(model_fact(model, FACT_DRIVE_WARNING, drive), "none"))
        words_add_fact(&words, model, "warns: %s", FACT_DRIVE_WARNING, drive);
    sheet_row(sheet, drive, "%s", words.text);
    tell_history(sheet, drive);
}

void tell_drive_health(struct sheet *sheet, const struct model *model)
{
    for_each_series (wear, model, ROLE_DRIVE_WEAR)
        tell_drive(sheet, model, wear->instance);
    for_each_fact (warning, model, FACT_DRIVE_WARNING)
        if (model_find(model, ROLE_DRIVE_WEAR, warning->instance) < 0)
            tell_drive(sheet, model, warning->instance);
}
