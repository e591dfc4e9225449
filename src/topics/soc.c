/* The processor's throttling, load and clocks. */
#include <math.h>

#include "base/text.h"
#include "topics/sheet.h"

static void tell_pi_flags(struct sheet *sheet, const struct model *model, value_t raw)
{
    static const enum pi_flag flags[] = {PI_FLAG_UNDERVOLTAGE, PI_FLAG_CAPPED, PI_FLAG_THROTTLED,
                                         PI_FLAG_SOFT_LIMIT};
    sheet_number(sheet, ROLE_THROTTLE_RAW, NULL);
    sheet_implies(sheet, ROLE_THROTTLE_UNDERVOLTAGE, NULL, (raw & PI_FLAG_UNDERVOLTAGE) != 0);
    sheet_row(sheet, "get_throttled", "0x%llx", (unsigned long long)raw);
    if (!sheet->flowing)
        sheet_row(sheet, "", "%-7s%s", "now", "since boot");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        struct words state = describe_pi_flag(model, flags[i]);
        if (state.tone == TONE_UNKNOWN)
            sheet_row(sheet, describe_pi_flag_name(flags[i]), "%s", state.text);
        else
            sheet_row(sheet, describe_pi_flag_name(flags[i]),
                      sheet->flowing ? "now: %s; since boot: %s" : "%-7s%s", raw & flags[i] ? "YES" : "no",
                      (raw >> PI_FLAG_HISTORY_SHIFT) & flags[i] ? "YES" : "no");
    }
}

void tell_throttling(struct sheet *sheet, const struct model *model)
{
    value_t raw = model_value(model, ROLE_THROTTLE_RAW, NULL);
    double heat = sheet_number(sheet, ROLE_THROTTLE_HEAT, NULL);
    sheet_row(sheet, "By heat", "%s", isnan(heat) ? "unknown" : heat > 0 ? "NOW" : "no");
    if (value_known(raw)) {
        tell_pi_flags(sheet, model, raw);
    } else {
        const char *family = model_fact(model, FACT_BOARD_FAMILY, NULL);
        struct words flag = describe_pi_flag(model, PI_FLAG_UNDERVOLTAGE);
        if (flag.tone != TONE_UNKNOWN)
            sheet_number(sheet, ROLE_THROTTLE_UNDERVOLTAGE, NULL);
        else if (family && !text_is(family, "raspberry-pi"))
            words_add(&flag, ": this board has no flag for it");
        sheet_row(sheet, "Under-voltage", "%s", flag.text);
    }
    for_each_series (device, model, ROLE_COOLING_STATE)
        sheet_row(sheet, instance_or_id(device), "cooling step %s", sheet_reading(sheet, device, 0).text);
    for_each_series (count, model, ROLE_THROTTLE_HEAT_COUNT)
        sheet_row(sheet, instance_or_id(count),
                  count->origin == ORIGIN_INFERRED ? "heat events since soaktop started: %s"
                                                   : "heat events counted: %s",
                  sheet_reading(sheet, count, 0).text);
    for_each_series (count, model, ROLE_THROTTLE_POWER_COUNT)
        sheet_row(sheet, instance_or_id(count), "over-current events since boot: %s",
                  sheet_reading(sheet, count, 0).text);

    const char *source = model_fact(model, FACT_THROTTLE_SOURCE, NULL);
    if (source)
        sheet_row(sheet, "Read from", "%s", source);
    sheet_fact_row(sheet, FACT_THROTTLE_HINT);
}

static struct words describe_clock(struct sheet *sheet, enum role real, enum role requested,
                                   const char *instance)
{
    struct words words = {0};
    double requested_mhz = sheet_number(sheet, requested, instance);
    int index = model_find(sheet->model, real, instance);
    /* On most ARM boards the clock is only cpufreq's request. */
    if (index >= 0 && sheet->model->series[index].origin == ORIGIN_DECLARED)
        sheet_implies(sheet, real, instance, requested_mhz);
    else if (!isnan(sheet_number(sheet, real, instance)))
        words_add(&words, "%.0f MHz", model_number_at(sheet->model, index));
    if (!isnan(requested_mhz))
        words_add(&words, "%s%.0f MHz requested", words.text[0] ? ", " : "", requested_mhz);
    return words;
}

static void tell_cluster(struct sheet *sheet, const struct model *model, const struct fact *cpus)
{
    const char *cluster = cpus->instance;
    double min_mhz = model_fact_number(model, FACT_CLUSTER_MIN_MHZ, cluster);
    double max_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cluster);
    double cap_mhz = sheet_number(sheet, ROLE_CLUSTER_CLOCK_CAP, cluster);
    struct words words = describe_clock(sheet, ROLE_CLUSTER_CLOCK, ROLE_CLUSTER_CLOCK_REQUESTED, cluster);
    if (!words.text[0])
        words_add(&words, "clock unknown");
    if (!isnan(min_mhz) && !isnan(max_mhz))
        words_add(&words, ", range %.0f-%.0f", min_mhz, max_mhz);
    words_add_fact(&words, model, "base %s", FACT_CLUSTER_BASE_MHZ, cluster);
    if (!isnan(cap_mhz) && (cap_mhz != round(max_mhz) || isnan(min_mhz)))
        words_add(&words, cap_mhz < round(max_mhz) ? ", capped at %.0f" : ", allowed up to %.0f", cap_mhz);
    words_add_fact(&words, model, "%s", FACT_CLUSTER_GOVERNOR, cluster);
    sheet_row(sheet, describe_cpus(cpus->value).text, "%s", words.text);
    double slow_s = sheet_number(sheet, ROLE_CLUSTER_SLOW_TIME, cluster);
    if (!isnan(slow_s))
        sheet_row(sheet, "", "%.0f s spent below the highest clock", slow_s);
}

void tell_cpu(struct sheet *sheet, const struct model *model)
{
    sheet_fact_row(sheet, FACT_CPU_ONLINE);
    sheet_series_row(sheet, "Load", ROLE_CPU_LOAD, 0);

    struct words loads = {0};
    enum { CPUS_A_ROW = 4 };
    int count = 0;
    for_each_series (cpu, model, ROLE_CPU_LOAD) {
        if (!cpu->instance[0] || isnan(model_number_of(model, cpu)))
            continue;
        words_add(&loads, sheet->flowing ? "cpu%s %.0f %%" : "cpu%-3s %3.0f %%  ", cpu->instance,
                  sheet_number(sheet, ROLE_CPU_LOAD, cpu->instance));
        if (sheet->flowing || ++count % CPUS_A_ROW == 0) {
            sheet_row(sheet, "", "%s", loads.text);
            loads.text[0] = '\0';
        }
    }
    if (loads.text[0])
        sheet_row(sheet, "", "%s", loads.text);

    struct words clock = describe_clock(sheet, ROLE_SOC_CLOCK, ROLE_SOC_CLOCK_REQUESTED, NULL);
    sheet_row(sheet, "Clock", "%s", clock.text[0] ? clock.text : "unknown");
    sheet_fact_row(sheet, FACT_SOC_CLOCK_SOURCE);
    for_each_fact (cpus, model, FACT_CLUSTER_CPUS)
        tell_cluster(sheet, model, cpus);
}
