/* What the board draws, what its supply offers, and each rail and meter. */
#include <string.h>

#include "base/text.h"
#include "topics/order.h"
#include "ui/panels/panels.h"

enum { INDENT = LABEL_WIDTH + 1, WATTS_WIDTH = 8, VOLTS_WIDTH = 8, RAIL_WIDTH = 36 };
enum { BESIDE_FROM_COLS = 76, SUPPLY_WIDTH = 29 };

/* Leaves the line open. False if the board has no such series. */
static bool write_headline(struct pen *pen, const struct model *model, const char *label, enum role role,
                           const char *unit)
{
    int index = model_find(model, role, NULL);
    if (index < 0)
        return false;
    end_line(pen);
    write_label(pen, label);
    write_reading(pen, STYLE_VALUE, 0, model, index, 2, unit);
    return true;
}

static void write_draw(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    const struct summary *summary = &context->watch->summary;
    char text[FIELD_TEXT];
    if (write_headline(pen, model, "Metered", ROLE_POWER_METER, " W") && !context->brief)
        write_detail(pen, INDENT, "by", model_fact(model, FACT_POWER_METER_SENSOR, NULL));
    if (write_headline(pen, model, "Estimated", ROLE_POWER_ESTIMATE, " W") && !context->brief)
        write_remark(pen, INDENT, "without USB, NVMe or fan");
    write_headline(pen, model, "Sum of rails", ROLE_POWER_RAILS, " W");
    end_line(pen);
    if (summary->watts_source == WATTS_SENSOR)
        write_line(pen, "At a sensor", number_text(text, summary->now.watts, 2, " W"));
    if (write_headline(pen, model, "Input", ROLE_POWER_INPUT, " V"))
        write_detail(pen, INDENT, "lowest", number_text(text, summary->lowest_input_v, 2, " V"));
    end_line(pen);
    write_line(pen, summary->watts_source == WATTS_ESTIMATE ? "Energy, est." : "Energy",
               number_text(text, summary->energy_wh, 3, " Wh"));
}

static void write_supply(struct pen *pen, const struct model *model)
{
    struct words supply = describe_supply(model);
    if (supply.text[0]) {
        write_label(pen, "Supply");
        pen_paragraph(pen, style_of_tone(supply.tone),
                      supply.text + (text_starts(supply.text, "supply ") ? strlen("supply ") : 0));
    }
    write_fact(pen, model, FACT_SUPPLY_OFFERS, NULL);
    write_fact(pen, model, FACT_SUPPLY_USB_HIGH_LIMIT, NULL);
    write_fact(pen, model, FACT_SUPPLY_LAST_RESET, NULL);
    write_headline(pen, model, "RTC cell", ROLE_POWER_RTC_CELL, " V");
    end_line(pen);
    if (model_fact_answer(model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        pen_paragraph(pen, STYLE_UNKNOWN, "This board cannot detect under-voltage.");
}

void panel_power(struct pen *pen, const struct panel_context *context)
{
    int width = pen->area.width, split = 0;
    bool has_supply = context->watch->roster.supply.text[0];
    if (width >= BESIDE_FROM_COLS && (has_supply || !watch_lacks_power(context->watch)))
        split = width - SUPPLY_WIDTH;
    struct pen draw = pen_within(pen, (struct rect){0, 0, split ? split - 1 : width, pen->area.height});
    write_draw(&draw, context);
    if (!draw.y && !context->brief)
        write_why_empty(
            &draw, context->model, "power",
            context->scene->options->replay
                ? "No power was recorded."
                : "No power sensor was found. --meter-command takes the watts from a wall meter.");

    struct pen supply = pen_within(pen, (struct rect){split, 0, width - split, pen->area.height});
    supply.y = split ? 0 : draw.y;
    if (!context->brief)
        write_supply(&supply, context->model);
    pen->y = int_max(draw.y, supply.y);
}

static void write_rail(struct pen *cell, const struct model *model, const struct series *series,
                       enum role power, enum role voltage)
{
    int watts = model_find(model, power, series->instance),
        volts = model_find(model, voltage, series->instance);
    pen_left(cell, STYLE_LABEL, int_min(cell->area.width - WATTS_WIDTH - VOLTS_WIDTH - 2, 24),
             series_name(series));
    if (watts >= 0)
        write_reading(cell, STYLE_TEXT, WATTS_WIDTH, model, watts, 3, " W");
    else
        cell->x += WATTS_WIDTH + 1;
    if (volts >= 0)
        write_reading(cell, STYLE_TEXT, VOLTS_WIDTH, model, volts, 3, " V");
}

static void write_rails(struct pen *pen, const struct model *model, enum role power, enum role voltage)
{
    int columns = int_max(pen->area.width / RAIL_WIDTH, 1), width = (pen->area.width + 2) / columns,
        count = 0;
    for (const struct series *series = model->series; series < model->series + model->series_count;
         series++) {
        if (!leads_pair(model, series, power, voltage))
            continue;
        struct pen cell =
            pen_within(pen, (struct rect){count % columns * width, pen->y + count / columns, width - 2, 1});
        write_rail(&cell, model, series, power, voltage);
        count++;
    }
    pen->y += (count + columns - 1) / columns;
}

void panel_rails(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    if (!model->series_count)
        return;
    write_rails(pen, model, ROLE_SENSOR_POWER, ROLE_SENSOR_VOLTAGE);
    for_each_series (battery, model, ROLE_BATTERY_CHARGE) {
        write_label(pen, series_name(battery));
        write_reading(pen, STYLE_TEXT, 0, model, (int)(battery - model->series), 0, "% charged");
        pen_next_line(pen);
    }
    write_rails(pen, model, ROLE_RAIL_POWER, ROLE_RAIL_VOLTAGE);
}
