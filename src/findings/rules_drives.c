/* Rules about what drives say of their own state. */
#include "base/text.h"
#include "findings/rules.h"

enum { WORN_PERCENT = 90 };

void rule_drive_worn(struct inquiry *inquiry)
{
    for_each_series (wear, inquiry->model, ROLE_DRIVE_WEAR)
        if (model_number_of(inquiry->model, wear) > WORN_PERCENT)
            finding_advise(finding_open(inquiry, "The drive %s is worn: %s, by its own estimate.",
                                        wear->instance, describe_wear(inquiry->model, wear->instance).text),
                           "Keep a backup, and plan to replace it.");
}

/* drive-hot tells of a warning about the temperature, with the figures. */
void rule_drive_failing(struct inquiry *inquiry)
{
    for_each_fact (warning, inquiry->model, FACT_DRIVE_WARNING) {
        if (text_is(warning->value, "none") || text_is(warning->value, "temperature"))
            continue;
        struct finding *finding = finding_open(inquiry, "The drive %s warns of its own state: %s.",
                                               warning->instance, warning->value);
        finding_advise(finding, "Back it up now, and replace it.");
        if (text_is(warning->value, "spare low"))
            finding->severity = SEVERITY_WARNING;
    }
}

void rule_drive_media_errors(struct inquiry *inquiry)
{
    for_each_series (errors, inquiry->model, ROLE_DRIVE_MEDIA_ERRORS)
        if (model_number_of(inquiry->model, errors) > 0)
            finding_advise(
                finding_open(inquiry, "The drive %s has been unable to recover data %s in its life.",
                             errors->instance, describe_times(model_number_of(inquiry->model, errors)).text),
                "Keep a backup, and replace the drive if the count rises.");
}

void rule_drive_throttled(struct inquiry *inquiry)
{
    static const char advice[] = "Give it a heatsink or moving air.";
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_DRIVE_THROTTLED, "During this run");
    if (finding) {
        finding_advise(finding, advice);
        return;
    }
    for_each_series (count, inquiry->model, ROLE_DRIVE_THROTTLE_COUNT) {
        double times = model_number_of(inquiry->model, count);
        if (!(times > 0))
            continue;
        finding = finding_open(inquiry, "The drive %s has slowed itself down for heat %s in its life.",
                               count->instance, describe_times(times).text);
        finding_advise(finding, advice);
        finding->severity = SEVERITY_INFO;
    }
}
