/* The time axis of the graph, and the moments that are marked on it. */
#include "base/text.h"
#include "findings/describe.h"
#include "ui/panels/fields.h"
#include "ui/panels/plot.h"
#include "ui/panels/strips.h"

enum { COLUMNS_A_LABEL = 15, MINUTE_S = 60, HOUR_S = 3600, DAY_S = 86400 };

static int64_t label_step_s(double least_s)
{
    static const int steps[] = {1,   2,   5,    10,     15,         30,         60,         120,        300,
                                600, 900, 1800, HOUR_S, 2 * HOUR_S, 3 * HOUR_S, 6 * HOUR_S, 12 * HOUR_S};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i] >= least_s)
            return steps[i];
    return DAY_S * (int64_t)(least_s / DAY_S + 1);
}

static char *offset_text(char out[FIELD_TEXT], int64_t seconds, int64_t step_s, bool signed_offset)
{
    int64_t unit_s = step_s >= DAY_S ? DAY_S : step_s >= HOUR_S ? HOUR_S : step_s >= MINUTE_S ? MINUTE_S : 1;
    const char *unit = unit_s == DAY_S ? "d" : unit_s == HOUR_S ? "h" : unit_s == MINUTE_S ? "m" : "s";
    int64_t count = seconds / unit_s;
    out[0] = '+';
    number_text(out + (signed_offset && seconds > 0), (double)count, 0, unit);
    return out;
}

static void write_centred(struct pen *axis, int column, enum style style, const char *text, bool gives_way)
{
    int width = pen_measure(axis, text);
    axis->x = int_clamped(column - width / 2, 0, axis->area.width - width);
    for (int x = axis->x - 1; x <= axis->x + width && gives_way; x++)
        if (cell_style(pen_cell_at(axis, x, 0)) == STYLE_KEY)
            return;
    pen_put(axis, axis->x - 1, 0, ' ', STYLE_TEXT);
    pen_text(axis, style, text);
    pen_glyph(axis, STYLE_TEXT, ' ');
}

/* Over more than an hour, labels give round times of day, and the date at midnight. */
static void write_dates(struct pen *axis, const struct time_axis *times, const struct model *model)
{
    int per_cell = plot_points_a_cell(axis->glyphs), now = times->now / per_cell;
    double column_ms = times->point_ms * per_cell;
    int64_t step_ms = 1000 * label_step_s(column_ms / 1000 * COLUMNS_A_LABEL);
    int64_t local_ms = model->begin.wall_ms + model->begin.utc_offset_s * INT64_C(1000) + times->from_ms;
    for (int64_t ms = (divide_down(local_ms, step_ms) + 1) * step_ms - local_ms;
         (double)ms / column_ms < axis->area.width - 3; ms += step_ms) {
        int column = (int)((double)ms / column_ms);
        char text[TIME_OF_DAY_TEXT];
        struct words day = describe_day(model, times->from_ms + ms);
        if (text_is(model_time_of_day(model, times->from_ms + ms, text), "00:00:00") && day.text[0])
            text_format(text, sizeof text, "%.3s %.5s", day.text, day.text + sizeof "Wed 2024");
        else
            text[sizeof "03:00" - 1] = '\0';
        if (column >= 3 && (column < now - 7 || column > now + 7))
            write_centred(axis, column, STYLE_LABEL, text, true);
    }
    write_centred(axis, now, STYLE_SELECTED, "now", false);
}

/* Labels count back from now, or on from the start of a whole run, so that they stand still. */
static void write_labels(struct pen *axis, const struct time_axis *times)
{
    int per_cell = plot_points_a_cell(axis->glyphs), now = times->now / per_cell;
    double column_s = times->point_ms * per_cell / 1000;
    int64_t step_s = label_step_s(column_s * COLUMNS_A_LABEL);
    int origin = times->whole ? 0 : now, reach = axis->area.width / COLUMNS_A_LABEL;
    for (int i = -reach; i <= reach; i++) {
        double column = origin + (double)(i * step_s) / column_s;
        char text[2 * FIELD_TEXT];
        if (i && column >= 3 && column < axis->area.width - 3 && (column < now - 6 || column > now + 6))
            write_centred(axis, (int)column, STYLE_LABEL,
                          offset_text(text, i * step_s, step_s, !times->whole), true);
    }
    write_centred(axis, now, times->whole ? STYLE_SELECTED : STYLE_LABEL, "now", false);
}

static bool load_starts_at(const struct time_axis *times, int point)
{
    const struct bucket *at = &times->points[point];
    return point > 0 && (at->marks & MARK_LOADED) && at[-1].samples && !(at[-1].marks & MARK_LOADED);
}

void strip_axis(struct pen *pen, const struct graph *graph, bool boxed)
{
    const struct time_axis *times = &graph->times;
    const struct glyphs *glyphs = pen->glyphs;
    int per_cell = plot_points_a_cell(glyphs);
    struct pen axis = pen_within(pen, (struct rect){graph->gutter, 0, pen->area.width - graph->gutter, 1});
    if (!boxed) {
        pen_put(pen, graph->gutter - 1, 0, glyphs->axis_corner, STYLE_BORDER);
        pen_fill(&axis, (struct rect){0, 0, axis.area.width, 1}, glyphs->across, STYLE_BORDER);
    }
    for (int point = 0; point < times->count; point++)
        if (load_starts_at(times, point))
            pen_put(&axis, point / per_cell, 0, glyphs->load_start, STYLE_KEY);
    const struct kept_event *event;
    for (int age = 0; (event = watch_event(graph->watch, age)) && event->t_ms >= times->from_ms; age++) {
        int point = time_axis_point_at(times, event->t_ms);
        if (point >= 0 && (event->kind == EVENT_NOTE || event->kind == EVENT_LOAD_START))
            pen_put(&axis, point / per_cell, 0, event->kind == EVENT_NOTE ? glyphs->note : glyphs->load_start,
                    STYLE_KEY);
    }
    const struct model *model = graph->watch->model;
    if (times->whole && times->point_ms * times->count > HOUR_S * 1000.0 &&
        model->begin.wall_ms != TIME_UNKNOWN)
        write_dates(&axis, times, model);
    else
        write_labels(&axis, times);
    char time[TIME_OF_DAY_TEXT];
    if (graph->cursor >= 0)
        write_centred(&axis, graph->cursor / per_cell, STYLE_SELECTED,
                      model_time_of_day(graph->watch->model, graph->cursor_ms, time), false);
}

void strip_markers(struct pen *pen, const struct graph *graph)
{
    const struct time_axis *times = &graph->times;
    int per_cell = plot_points_a_cell(pen->glyphs);

    /* In ASCII the axis alone marks a load: a line that moves every second is dear on a serial console. */
    for (int point = 0; point < times->count && pen->glyphs->unicode; point++) {
        int x = graph->gutter + point / per_cell;
        for (int y = 0; load_starts_at(times, point) && y < pen->area.height; y++)
            if (pen_blank_at(pen, x, y))
                pen_put(pen, x, y, pen->glyphs->marker, STYLE_BORDER);
    }
    int marked = times->whole && times->now < times->count - 1 ? times->now : graph->cursor;
    if (marked >= 0)
        pen_fill(pen, (struct rect){graph->gutter + marked / per_cell, 0, 1, pen->area.height},
                 pen->glyphs->down, STYLE_KEY);
}
