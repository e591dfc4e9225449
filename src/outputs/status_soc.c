/* The sections of `soaktop status` about the board, its processor, its heat and its power. */
#include <math.h>

#include "base/text.h"
#include "outputs/status_sections.h"

static const char *name_of(const struct series *series)
{
    return series->instance[0] ? series->instance : series->id;
}

static void print_share(struct page *page, const struct model *model, const char *label, enum role used,
                        enum role total)
{
    if (model_number(model, total, NULL) > 0)
        page_row(page, label, "%s of %.0f MiB used",
                 describe_number(model_number(model, used, NULL), 0, "").text,
                 model_number(model, total, NULL));
}

void status_board(struct page *page, const struct model *model)
{
    static const enum fact_kind facts[] = {
        FACT_RUN_LABEL, FACT_RUN_SYSROOT,  FACT_BOARD_MODEL,    FACT_BOARD_SOC,        FACT_BOARD_REVISION,
        FACT_BOARD_RAM, FACT_BOARD_KERNEL, FACT_BOARD_FIRMWARE, FACT_BOARD_BOOTLOADER, FACT_BOARD_OVERCLOCK};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i] != FACT_BOARD_SOC ||
            !text_is(model_fact(model, FACT_BOARD_SOC, NULL), model_fact(model, FACT_BOARD_MODEL, NULL)))
            status_fact_row(page, model, facts[i]);

    struct words settings = {0};
    for_each_fact (setting, model, FACT_BOARD_SETTING)
        words_add(&settings, "%s%s=%s", settings.text[0] ? " " : "", setting->instance, setting->value);
    if (settings.text[0])
        page_row(page, "Settings", "%s", settings.text);

    char span[DURATION_TEXT];
    double uptime_s = model_fact_number(model, FACT_BOARD_UPTIME_S, NULL);
    if (!isnan(uptime_s))
        page_row(page, "Up for", "%s", duration_words(span, uptime_s));
    print_share(page, model, "Memory", ROLE_MEMORY_USED, ROLE_MEMORY_TOTAL);
    print_share(page, model, "Swap", ROLE_SWAP_USED, ROLE_SWAP_TOTAL);
}

static void print_pi_flags(struct page *page, const struct model *model, value_t raw)
{
    static const enum pi_flag flags[] = {PI_FLAG_UNDERVOLTAGE, PI_FLAG_CAPPED, PI_FLAG_THROTTLED,
                                         PI_FLAG_SOFT_LIMIT};
    page_row(page, "get_throttled", "0x%llx", (unsigned long long)raw);
    page_row(page, "", "%-7s%s", "now", "since boot");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        struct words state = describe_pi_flag(model, flags[i]);
        if (state.tone == TONE_UNKNOWN)
            page_row(page, describe_pi_flag_name(flags[i]), "%s", state.text);
        else
            page_row(page, describe_pi_flag_name(flags[i]), "%-7s%s", raw & flags[i] ? "YES" : "no",
                     (raw >> PI_FLAG_HISTORY_SHIFT) & flags[i] ? "YES" : "no");
    }
}

static struct words describe_voltage_flag(const struct model *model)
{
    const char *family = model_fact(model, FACT_BOARD_FAMILY, NULL);
    struct words words = describe_pi_flag(model, PI_FLAG_UNDERVOLTAGE);
    if (words.tone == TONE_UNKNOWN && family && !text_is(family, "raspberry-pi"))
        words_add(&words, ": this board has no flag for it");
    return words;
}

void status_throttling(struct page *page, const struct model *model)
{
    value_t raw = model_value(model, ROLE_THROTTLE_RAW, NULL);
    double heat = model_number(model, ROLE_THROTTLE_HEAT, NULL);
    if (value_known(raw)) {
        print_pi_flags(page, model, raw);
    } else {
        page_row(page, "By heat", "%s", isnan(heat) ? "unknown" : heat > 0 ? "NOW" : "no");
        page_row(page, "Under-voltage", "%s", describe_voltage_flag(model).text);
    }
    for_each_series (device, model, ROLE_COOLING_STATE)
        page_row(page, name_of(device), "cooling step %s", status_reading(model, device, 0).text);
    for_each_series (count, model, ROLE_THROTTLE_HEAT_COUNT)
        if (count->origin != ORIGIN_INFERRED) /* those count from our start, which one reading is */
            page_row(page, name_of(count), "heat events counted: %s", status_reading(model, count, 0).text);
    for_each_series (count, model, ROLE_THROTTLE_POWER_COUNT)
        page_row(page, name_of(count), "over-current events since boot: %s",
                 status_reading(model, count, 0).text);

    const char *source = model_fact(model, FACT_THROTTLE_SOURCE, NULL);
    if (source)
        page_row(page, "Read from", "%s", source);
    status_fact_row(page, model, FACT_THROTTLE_HINT);
}

/* NAN where the clock is only cpufreq's request, as it is on most ARM boards. */
static double real_clock(const struct model *model, enum role role, const char *instance)
{
    int index = model_find(model, role, instance);
    bool requested = index >= 0 && model->series[index].origin == ORIGIN_DECLARED;
    return requested ? NAN : model_number(model, role, instance);
}

static void add_clocks(struct words *words, double real_mhz, double requested_mhz)
{
    if (!isnan(real_mhz))
        words_add(words, "%.0f MHz", real_mhz);
    if (!isnan(requested_mhz))
        words_add(words, "%s%.0f MHz requested", isnan(real_mhz) ? "" : ", ", requested_mhz);
}

static void print_cluster(struct page *page, const struct model *model, const struct fact *cpus)
{
    const char *cluster = cpus->instance;
    double min_mhz = model_fact_number(model, FACT_CLUSTER_MIN_MHZ, cluster);
    double max_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cluster);
    double cap_mhz = model_number(model, ROLE_CLUSTER_CLOCK_CAP, cluster);
    double real_mhz = real_clock(model, ROLE_CLUSTER_CLOCK, cluster);
    struct words words = {0};
    add_clocks(&words, real_mhz,
               isnan(real_mhz) ? model_number(model, ROLE_CLUSTER_CLOCK_REQUESTED, cluster) : NAN);
    if (!words.text[0])
        words_add(&words, "clock unknown");
    if (!isnan(min_mhz) && !isnan(max_mhz))
        words_add(&words, ", range %.0f-%.0f", min_mhz, max_mhz);
    if (cap_mhz < round(max_mhz))
        words_add(&words, ", capped at %.0f", cap_mhz);
    status_add_fact(&words, model, "%s", FACT_CLUSTER_GOVERNOR, cluster);
    page_row(page, describe_cpus(cpus->value).text, "%s", words.text);
}

void status_cpu(struct page *page, const struct model *model)
{
    status_fact_row(page, model, FACT_CPU_ONLINE);
    status_series_row(page, model, "Load", ROLE_CPU_LOAD, 0);

    struct words loads = {0};
    enum { CPUS_A_ROW = 4 };
    int count = 0;
    for_each_series (cpu, model, ROLE_CPU_LOAD) {
        if (!cpu->instance[0] || isnan(model_number_of(model, cpu)))
            continue;
        words_add(&loads, "cpu%-3s %3.0f %%  ", cpu->instance, model_number_of(model, cpu));
        if (++count % CPUS_A_ROW == 0) {
            page_row(page, "", "%s", loads.text);
            loads.text[0] = '\0';
        }
    }
    if (loads.text[0])
        page_row(page, "", "%s", loads.text);

    struct words clock = {0};
    double real_mhz = real_clock(model, ROLE_SOC_CLOCK, NULL);
    add_clocks(&clock, real_mhz, model_number(model, ROLE_SOC_CLOCK_REQUESTED, NULL));
    page_row(page, "Clock", "%s", clock.text[0] ? clock.text : "unknown");
    status_fact_row(page, model, FACT_SOC_CLOCK_SOURCE);
    for_each_fact (cpus, model, FACT_CLUSTER_CPUS)
        print_cluster(page, model, cpus);
}

void status_temperatures(struct page *page, const struct model *model)
{
    const char *soc_sensor = model_fact(model, FACT_SOC_SENSOR, NULL);
    int soc = model_find(model, ROLE_SOC_TEMP, NULL);
    struct words words =
        soc < 0 ? describe_number(NAN, 0, "") : status_reading(model, &model->series[soc], 1);
    if (soc_sensor)
        words_add(&words, " (%s)", soc_sensor);
    status_add_fact(&words, model, "slows from %s C",
                    model_fact(model, FACT_RUN_THROTTLE_C, NULL) ? FACT_RUN_THROTTLE_C : FACT_SOC_THROTTLE_C,
                    NULL);
    status_add_fact(&words, model, "critical %s C", FACT_SOC_CRITICAL_C, NULL);
    page_row(page, "SoC", "%s", words.text);

    for_each_series (sensor, model, ROLE_TEMP) {
        if (text_is(sensor->instance, soc_sensor))
            continue;
        words = status_reading(model, sensor, 1);
        status_add_fact(&words, model, "limit %s C", FACT_TEMP_LIMIT_C, sensor->instance);
        status_add_fact(&words, model, "critical %s C", FACT_TEMP_CRITICAL_C, sensor->instance);
        page_row(page, name_of(sensor), "%s", words.text);
    }
}

void status_fans(struct page *page, const struct model *model)
{
    for_each_series (fan, model, ROLE_FAN_SPEED) {
        struct words words = status_reading(model, fan, 0);
        double drive = model_number(model, ROLE_FAN_DRIVE, fan->instance);
        if (!isnan(drive))
            words_add(&words, ", driven at %.0f %%", drive);
        page_row(page, name_of(fan), "%s", words.text);
    }
    for_each_series (fan, model, ROLE_FAN_DRIVE)
        if (model_find(model, ROLE_FAN_SPEED, fan->instance) < 0)
            page_row(page, name_of(fan), "driven at %s, no speed sensor",
                     describe_number(model_number_of(model, fan), 0, "%").text);
    const char *trips = model_fact(model, FACT_FAN_TRIPS_C, NULL);
    if (trips && model_next_series(model, ROLE_FAN_DRIVE, NULL)) /* a PC lists trips that move no fan */
        page_row(page, "Steps up at", "%s C", trips);
}

/* A row for each rail or sensor that has either reading. */
static void print_watts_and_volts(struct page *page, const struct model *model, enum role watts,
                                  enum role volts, const char *indent)
{
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        if (series->role != watts &&
            (series->role != volts || model_find(model, watts, series->instance) >= 0))
            continue;
        struct words label = {0}, words = status_reading(model, series, 3);
        double voltage = model_number(model, volts, series->instance);
        words_add(&label, "%s%s", indent, name_of(series));
        if (series->role == watts && !isnan(voltage))
            words_add(&words, " at %.3f V", voltage);
        page_row(page, label.text, "%s", words.text);
    }
}

void status_power(struct page *page, const struct model *model)
{
    status_series_row(page, model, "Input", ROLE_POWER_INPUT, 2);
    status_series_row(page, model, "Metered power", ROLE_POWER_METER, 2);
    status_fact_row(page, model, FACT_POWER_METER_SENSOR);
    double estimate = model_number(model, ROLE_POWER_ESTIMATE, NULL);
    if (!isnan(estimate))
        page_row(page, "Whole board", "%.1f W (estimated; cannot see USB, NVMe or fan)", estimate);
    status_series_row(page, model, "Sum of the rails", ROLE_POWER_RAILS, 2);
    print_watts_and_volts(page, model, ROLE_RAIL_POWER, ROLE_RAIL_VOLTAGE, "  ");
    print_watts_and_volts(page, model, ROLE_SENSOR_POWER, ROLE_SENSOR_VOLTAGE, "");
    for_each_series (battery, model, ROLE_BATTERY_CHARGE)
        page_row(page, name_of(battery), "charge %s", status_reading(model, battery, 0).text);

    /* An empty socket reads a few millivolts. */
    double cell_v = model_number(model, ROLE_POWER_RTC_CELL, NULL);
    if (!isnan(cell_v))
        page_row(page, "RTC cell", "%.2f V%s", cell_v, cell_v < 0.5 ? " (none fitted)" : "");
}

void status_supply(struct page *page, const struct model *model)
{
    double claimed_ma = model_fact_number(model, FACT_SUPPLY_MAX_MA, NULL);
    if (claimed_ma > 0)
        page_row(page, "Claims", "%g A (declared at boot)", claimed_ma / 1000);
    status_fact_row(page, model, FACT_SUPPLY_OFFERS);
    enum answer high = model_fact_answer(model, FACT_SUPPLY_USB_HIGH_LIMIT, NULL);
    if (high != ANSWER_UNKNOWN)
        page_row(page, "High USB limit",
                 high == ANSWER_NO                     ? "off"
                 : claimed_ma > 0 && claimed_ma < 5000 ? "on, forced"
                                                       : "on");
    status_fact_row(page, model, FACT_SUPPLY_LAST_RESET);
}
