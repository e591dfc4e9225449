/* Temperatures, fans, power and the supply. */
#include <math.h>

#include "base/text.h"
#include "topics/order.h"
#include "topics/sheet.h"

void tell_temperatures(struct sheet *sheet, const struct model *model)
{
    const char *soc_sensor = model_fact(model, FACT_SOC_SENSOR, NULL);
    int soc = model_find(model, ROLE_SOC_TEMP, NULL);
    struct words words = soc < 0 ? describe_number(NAN, 0, "") : sheet_reading(sheet, &model->series[soc], 1);
    if (soc_sensor)
        words_add(&words, " (%s)", soc_sensor);
    words_add_fact(&words, model, "slows from %s C",
                   model_fact(model, FACT_RUN_THROTTLE_C, NULL) ? FACT_RUN_THROTTLE_C : FACT_SOC_THROTTLE_C,
                   NULL);
    words_add_fact(&words, model, "critical %s C", FACT_SOC_CRITICAL_C, NULL);
    sheet_row(sheet, "SoC", "%s", words.text);

    for_each_series (sensor, model, ROLE_TEMP) {
        if (text_is(sensor->instance, soc_sensor) &&
            sheet_implies(sheet, ROLE_TEMP, soc_sensor, model_number_at(model, soc)))
            continue;
        words = sheet_reading(sheet, sensor, 1);
        words_add_fact(&words, model, "limit %s C", FACT_TEMP_LIMIT_C, sensor->instance);
        words_add_fact(&words, model, "critical %s C", FACT_TEMP_CRITICAL_C, sensor->instance);
        sheet_row(sheet, instance_or_id(sensor), "%s", words.text);
    }
}

void tell_fans(struct sheet *sheet, const struct model *model)
{
    for_each_series (fan, model, ROLE_FAN_SPEED) {
        struct words words = sheet_reading(sheet, fan, 0);
        double drive = sheet_number(sheet, ROLE_FAN_DRIVE, fan->instance);
        if (!isnan(drive))
            words_add(&words, ", driven at %.0f %%", drive);
        sheet_row(sheet, instance_or_id(fan), "%s", words.text);
    }
    for_each_series (fan, model, ROLE_FAN_DRIVE)
        if (leads_pair(model, fan, ROLE_FAN_SPEED, ROLE_FAN_DRIVE))
            sheet_row(sheet, instance_or_id(fan), "driven at %s, no speed sensor",
                      describe_number(sheet_number(sheet, ROLE_FAN_DRIVE, fan->instance), 0, "%").text);
    const char *trips = model_fact(model, FACT_FAN_TRIPS_C, NULL);
    if (trips && model_next_series(model, ROLE_FAN_DRIVE, NULL)) /* a PC lists trips that move no fan */
        sheet_row(sheet, "Steps up at", "%s C", trips);
}

/* A row for each rail or sensor that has either reading. */
static void tell_watts_and_volts(struct sheet *sheet, const struct model *model, enum role watts,
                                 enum role volts, const char *indent)
{
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        if (!leads_pair(model, series, watts, volts))
            continue;
        struct words label = {0}, words = sheet_reading(sheet, series, 3);
        double voltage = sheet_number(sheet, volts, series->instance);
        words_add(&label, "%s%s", indent, instance_or_id(series));
        if (series->role == watts && !isnan(voltage))
            words_add(&words, " at %.3f V", voltage);
        sheet_row(sheet, label.text, "%s", words.text);
    }
}

void tell_power(struct sheet *sheet, const struct model *model)
{
    sheet_series_row(sheet, "Input", ROLE_POWER_INPUT, 2);
    sheet_series_row(sheet, "Metered power", ROLE_POWER_METER, 2);
    sheet_fact_row(sheet, FACT_POWER_METER_SENSOR);
    double estimate = sheet_number(sheet, ROLE_POWER_ESTIMATE, NULL);
    if (!isnan(estimate))
        sheet_row(sheet, "Whole board", "%.1f W (estimated; cannot see USB, NVMe or fan)", estimate);
    sheet_series_row(sheet, "Sum of the rails", ROLE_POWER_RAILS, 2);
    tell_watts_and_volts(sheet, model, ROLE_RAIL_POWER, ROLE_RAIL_VOLTAGE, "  ");
    tell_watts_and_volts(sheet, model, ROLE_SENSOR_POWER, ROLE_SENSOR_VOLTAGE, "");
    for_each_series (battery, model, ROLE_BATTERY_CHARGE)
        sheet_row(sheet, instance_or_id(battery), "charge %s", sheet_reading(sheet, battery, 0).text);

    /* An empty socket reads a few millivolts. */
    double cell_v = sheet_number(sheet, ROLE_POWER_RTC_CELL, NULL);
    if (!isnan(cell_v))
        sheet_row(sheet, "RTC cell", "%.2f V%s", cell_v, cell_v < 0.5 ? " (none fitted)" : "");
}

void tell_supply(struct sheet *sheet, const struct model *model)
{
    double claimed_ma = model_fact_number(model, FACT_SUPPLY_MAX_MA, NULL);
    if (supply_is_assumed(model))
        sheet_row(sheet, "Assumed", "%g A (it may give more or less)", claimed_ma / 1000);
    else if (claimed_ma > 0)
        sheet_row(sheet, "Claims", "%g A (declared at boot)", claimed_ma / 1000);
    sheet_fact_row(sheet, FACT_SUPPLY_OFFERS);
    enum answer high = model_fact_answer(model, FACT_SUPPLY_USB_HIGH_LIMIT, NULL);
    if (high != ANSWER_UNKNOWN)
        sheet_row(sheet, "High USB limit",
                  high == ANSWER_NO                     ? "off"
                  : claimed_ma > 0 && claimed_ma < 5000 ? "on, forced"
                                                        : "on");
}

void tell_room(struct sheet *sheet, const struct model *model)
{
    (void)model;
    sheet_series_row(sheet, "Temperature", ROLE_AMBIENT_TEMP, 1);
}
