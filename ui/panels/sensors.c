/* Temperatures against their limits, and fans. */
#include <math.h>

#include "base/text.h"
#include "model/hot_zones.h"
#include "topics/order.h"
#include "ui/panels/panels.h"

enum { READING_WIDTH = 8, REMARK_WIDTH = 9, LONGEST_METER = 30 };

static void write_bar(struct pen *pen, double share, enum gradient gradient)
{
    int width = int_min(pen_room(pen) - READING_WIDTH - REMARK_WIDTH - 2, LONGEST_METER);
    if (width < 5)
        return;
    if (isnan(share))
        pen->x += width + 1;
    else
        pen_meter(pen, width, share, gradient);
}

static void write_temperature(struct pen *pen, const struct model *model, int index, double limit_c)
{
    const double coolest_c = 20;
    double celsius = model_number_at(model, index), scale_c = colour_limit_c(limit_c);
    write_bar(pen, (celsius - coolest_c) / (scale_c - coolest_c), GRADIENT_TEMPERATURE);
    write_reading(pen, style_of_temperature(celsius, scale_c), READING_WIDTH, model, index, 1, " C");
}

static void write_sensor(struct pen *pen, const struct panel_context *context, const struct series *sensor)
{
    const struct model *model = context->model;
    const struct summary *summary = &context->watch->summary;
    bool soc =
        sensor->role == ROLE_SOC_TEMP || text_is(sensor->instance, model_fact(model, FACT_SOC_SENSOR, NULL));
    double limit_c = soc && !summary->throttle_temp_assumed
                         ? summary->throttle_temp_c
                         : model_fact_number(model, FACT_TEMP_LIMIT_C, sensor->instance);
    double critical_c = model_fact_number(model, FACT_TEMP_CRITICAL_C, sensor->instance);
    write_temperature(pen, model, (int)(sensor - model->series), isnan(limit_c) ? critical_c : limit_c);

    char text[FIELD_TEXT];
    if (*number_text(text, limit_c, 0, ""))
        pen_format(pen, STYLE_LABEL, "limit %s ", text);
    if (*number_text(text, critical_c, 0, "") && (isnan(limit_c) || pen_room(pen) > REMARK_WIDTH))
        pen_format(pen, STYLE_LABEL, "crit %s", text);
    pen_next_line(pen);
}

static void write_fan(struct pen *pen, const struct model *model, const struct series *fan)
{
    char text[FIELD_TEXT];
    int speed = model_find(model, ROLE_FAN_SPEED, fan->instance);
    double drive = model_number(model, ROLE_FAN_DRIVE, fan->instance);
    write_bar(pen, drive / 100, GRADIENT_CLOCK);
    write_reading(pen, STYLE_TEXT, READING_WIDTH, model, speed, 0, " rpm");
    if (*number_text(text, drive, 0, "%"))
        pen_format(pen, STYLE_LABEL, "at %s", text);
    pen_next_line(pen);
}

static bool is_listed(const struct model *model, const struct series *series)
{
    if (series->role == ROLE_SOC_TEMP)
        return !model_next_series(model, ROLE_TEMP, NULL) && !isnan(model_number_of(model, series));
    return series->role == ROLE_TEMP || leads_pair(model, series, ROLE_FAN_SPEED, ROLE_FAN_DRIVE);
}

static void write_limits(struct pen *pen, const struct model *model)
{
    char text[FIELD_TEXT];
    double cutoff_c = model_fact_number(model, FACT_RUN_CUTOFF_C, NULL);
    bool none = isnan(cutoff_c) && model_fact(model, FACT_RUN_CUTOFF_NOTE, NULL); /* other logs do not say */
    write_line(pen, "Cut-off", none ? "none" : number_text(text, cutoff_c, 1, " C"));
    write_line(pen, "Shuts down at",
               number_text(text, model_fact_number(model, FACT_SOC_CRITICAL_C, NULL), 1, " C"));
    write_fact(pen, model, FACT_FAN_TRIPS_C, NULL);
}

static void write_listed(struct pen *pen, const struct panel_context *context, const struct series *series,
                         int name_width)
{
    char name[ID_SIZE];
    bool fits = pen_measure(pen, series_name(series)) <= name_width;
    pen_left(pen, STYLE_LABEL, name_width, fits ? series_name(series) : short_sensor_name(name, series));
    if (series->role == ROLE_FAN_SPEED || series->role == ROLE_FAN_DRIVE)
        write_fan(pen, context->model, series);
    else
        write_sensor(pen, context, series);
}

/* The overview may cut the list short, so there the hot ones lead. */
static bool leads(const struct panel_context *context, const struct series *series)
{
    return context->brief && series->role == ROLE_TEMP && zone_headroom_c(context->model, series) <= 0;
}

static void write_no_sensor(struct pen *pen, const struct panel_context *context)
{
    if (!context->bare)
        pen_paragraph(pen, STYLE_UNKNOWN, "No temperature sensor was found.");
    if (!context->scene->options->replay)
        pen_paragraph(pen, STYLE_LABEL,
                      context->bare ? "b times the real clock; --demo shows a board."
                                    : "Press b to load it and time its clock. soaktop --demo shows a board.");
}

void panel_sensors(struct pen *pen, const struct panel_context *context)
{
    static const enum role order[] = {ROLE_SOC_TEMP, ROLE_TEMP, ROLE_FAN_SPEED, ROLE_FAN_DRIVE};
    const struct model *model = context->model;
    int name_width = 3;
    for (size_t i = 0; i < model->series_count; i++)
        if (is_listed(model, &model->series[i]))
            name_width = int_max(name_width, pen_measure(pen, series_name(&model->series[i])));
    name_width = int_min(name_width, pen->area.width / 3);

    for_each_series (series, model, ROLE_TEMP)
        if (leads(context, series))
            write_listed(pen, context, series, name_width);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        for_each_series (series, model, order[i])
            if (is_listed(model, series) && !leads(context, series))
                write_listed(pen, context, series, name_width);
    if (!pen->y)
        write_no_sensor(pen, context);
    else if (!context->brief)
        write_limits(pen, model);
}
