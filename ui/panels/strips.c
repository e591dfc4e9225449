#include "ui/panels/strips.h"

#include <math.h>

#include "base/text.h"
#include "ui/panels/fields.h"
#include "ui/panels/quantity.h"

enum { FULL_GUTTER = 11, ROWS_A_TICK = 2 };

static double projection_at(const struct graph *graph, int point)
{
    const struct time_axis *times = &graph->times;
    if (times->whole || point <= times->now || !graph->watch->forecast.text[0])
        return NAN;
    return analysis_projection(graph->watch->analysis, (point - times->now) * times->point_ms / 1000);
}

static void write_name(struct pen *pen, const struct graph *graph, const char *name, const char *unit)
{
    pen_fill(pen, (struct rect){graph->gutter - 1, 0, 1, pen->area.height}, pen->glyphs->axis, STYLE_BORDER);
    struct pen gutter = pen_within(pen, (struct rect){0, 0, graph->gutter - 1, pen->area.height});
    pen_text(&gutter, STYLE_TEXT, name);
    if (graph->gutter < FULL_GUTTER)
        return;
    if (pen_measure(pen, unit) == 1)
        gutter.x++;
    else
        pen_next_line(&gutter);
    pen_text(&gutter, STYLE_LABEL, unit);
}

static bool is_clear(const struct pen *pen, int x, int width, int y)
{
    for (int i = x; i < x + width; i++)
        if (!pen_blank_at(pen, i, y))
            return false;
    return true;
}

/* As short as it can be: "4.63", "85", "12k". */
static char *tick_text(char out[FIELD_TEXT], double value)
{
    const double thousands_from = 1e4, millions_from = 1e7;
    bool thousands = fabs(value) >= thousands_from, millions = fabs(value) >= millions_from;
    if (thousands)
        return number_text(out, value / (millions ? 1e6 : 1e3), 0, millions ? "M" : "k");
    int decimals = fabs(value) < 10 ? 2 : 0;
    return value_text(out, value_from_number(value, decimals), decimals);
}

/* The first to claim a row keeps it. */
static void write_tick(const struct pen *pen, const struct graph *graph, int y, double value,
                       enum style style)
{
    char text[FIELD_TEXT];
    int width = pen_measure(pen, tick_text(text, value)), x = graph->gutter - 1 - width;
    if (!is_clear(pen, x, width, y))
        return;
    struct pen at = pen_within(pen, (struct rect){x, y, width + 1, 1});
    pen_text(&at, style, text);
    pen_glyph(&at, STYLE_BORDER, pen->glyphs->axis_tick);
}

static void write_ticks(const struct pen *pen, const struct graph *graph, const struct plot *plot)
{
    int rows = pen->area.height;
    write_tick(pen, graph, 0, plot->high, STYLE_LABEL);
    write_tick(pen, graph, rows - 1, plot->low, STYLE_LABEL);
    if (rows < ROOMY_ROWS)
        return;
    double step = plot->high - plot->low < 5 ? 0.1 : 1;
    for (int i = 0; step * rows < (plot->high - plot->low) * ROWS_A_TICK; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    for (int i = 1; i < rows; i++) {
        double value = step * (floor(plot->low / step) + i);
        if (value < plot->high - step / 2)
            write_tick(pen, graph, plot_row_of(plot, value), value, STYLE_LABEL);
    }
}

static void write_over(const struct plot *plot, int x, int y, enum style style, const char *text)
{
    int width = pen_measure(&plot->pen, text);
    struct pen at = plot->pen;
    at.x = int_clamped(x, 0, at.area.width - width - 1);
    at.y = y;
    pen_put(&at, at.x - 1, y, ' ', STYLE_TEXT);
    pen_text(&at, style, text);
    pen_glyph(&at, STYLE_TEXT, ' ');
}

/* Its name is written only where it hides none of the curve. */
static void draw_limit(const struct pen *pen, const struct graph *graph, const struct plot *plot,
                       double value, const char *name, enum style style)
{
    if (!(value >= plot->low && value <= plot->high))
        return;
    int y = plot_row_of(plot, value), width = pen_measure(pen, name) + 3;
    bool clear = plot->pen.area.width > 2 * width && is_clear(&plot->pen, 0, width, y);
    plot_limit(plot, value, style);
    if (clear)
        write_over(plot, 2, y, style, name);
    write_tick(pen, graph, y, value, style);
}

/* In the first clear place from the upper right, which is near the projected curve. */
static void write_forecast(const struct plot *plot, const char *words)
{
    const struct pen *pen = &plot->pen;
    int width = pen_measure(pen, words) + 2;
    for (int right = pen->area.width; right >= width; right -= width / 2) {
        for (int y = pen->area.height > 1; y < pen->area.height; y++) {
            if (is_clear(pen, right - width, width, y)) {
                write_over(plot, right - width + 1, y, STYLE_FORECAST, words);
                return;
            }
        }
    }
    write_over(plot, 1, 0, STYLE_FORECAST, words);
}

static void draw_limits_and_forecast(const struct pen *pen, const struct graph *graph,
                                     const struct plot *plot)
{
    const struct watch *watch = graph->watch;
    double limit_c = watch->summary.throttle_temp_c;
    int per_cell = plot_points_a_cell(pen->glyphs);
    for (int x = graph->times.now / per_cell + 1; x < plot->pen.area.width; x++) {
        double values[2] = {projection_at(graph, x * per_cell),
                            projection_at(graph, x * per_cell + per_cell - 1)};
        if (values[0] > plot->high || values[0] > limit_c)
            break;
        plot_forecast(plot, x, values);
    }
    draw_limit(pen, graph, plot, limit_c, watch->summary.throttle_temp_assumed ? "assumed limit" : "limit",
               STYLE_LIMIT);
    draw_limit(pen, graph, plot, model_fact_number(watch->model, FACT_RUN_CUTOFF_C, NULL), "cut-off",
               STYLE_WARNING);
    if (watch->forecast.text[0] && !graph->times.whole)
        write_forecast(plot, watch->forecast.text);
}

static void draw_curve(const struct plot *plot, const struct curve *curve, enum scale scale)
{
    int per_cell = plot_points_a_cell(plot->pen.glyphs);
    for (int x = 0; x < plot->pen.area.width; x++) {
        double values[2] = {NAN, NAN};
        for (int i = 0; i < per_cell; i++) {
            const struct spread *spread = &curve->times.points[x * per_cell + i].tracks[curve->track];
            values[i] = scale == SCALE_TEMPERATURE ? spread->max
                        : scale == SCALE_VOLTS     ? spread->min
                                                   : spread->mean;
        }
        plot_column(plot, x, values);
    }
}

/* One row is too coarse to read a cluster's clock from, and has no room in the gutter for a long unit. */
static void write_caption(const struct plot *plot, const struct graph *graph, const struct curve *curve,
                          const struct quantity *quantity)
{
    char caption[ID_SIZE + FIELD_TEXT], figure[FIELD_TEXT];
    bool one_row = plot->pen.area.height == 1;
    text_copy(caption, sizeof caption, quantity->caption);
    if (caption[0] && one_row && quantity->scale == SCALE_CLOCK &&
        *number_text(figure, model_number_at(graph->shown, model_find_id(graph->shown, curve->id)), 0, ""))
        text_append(caption, sizeof caption, " at %s", figure);
    else if (!caption[0] && one_row && pen_measure(&plot->pen, quantity->unit) > 1)
        text_copy(caption, sizeof caption, quantity->unit);
    if (caption[0])
        write_over(plot, 1, 0, STYLE_LABEL, caption);
}

static struct pen plot_part(const struct pen *pen, const struct graph *graph)
{
    return pen_within(pen,
                      (struct rect){graph->gutter, 0, pen->area.width - graph->gutter, pen->area.height});
}

struct curve curve_read(const struct graph *graph, enum zoom zoom, const char *id)
{
    const struct trace *trace = traces_find(&graph->watch->traces, id);
    struct curve curve = {id, graph->times, trace ? 0 : headline_track(id), trace != NULL, {NAN, NAN, NAN}};
    if (trace)
        curve.times = time_axis_like(&graph->times, trace->tracks[zoom]);
    if (curve.track < TRACK_COUNT)
        curve.extent = time_axis_extent(&curve.times, curve.track);
    return curve;
}

void curve_free(struct curve *curve)
{
    if (curve->owns_points)
        time_axis_free(&curve->times);
}

void strip_curve(struct pen *pen, const struct graph *graph, const struct curve *curve)
{
    const struct model *model = graph->watch->model;
    struct quantity quantity = quantity_of(graph->watch, curve->id);
    write_name(pen, graph, quantity.name, quantity.unit);

    struct plot plot = {plot_part(pen, graph), .gradient = quantity.gradient, .limit_c = NAN,
                        .filled = curve->track == TRACK_LOAD};
    if (!isfinite(curve->extent.min) || !isfinite(curve->extent.max)) {
        char text[2 * ID_SIZE];
        bool exists = !curve->owns_points || series_of_graph(model, curve->id);
        text_format(text, sizeof text, "%s%s%s", quantity.caption, quantity.caption[0] ? ": " : "",
                    exists ? "no readings" : "no such series so far");
        write_over(&plot, 1, 0, STYLE_UNKNOWN, text);
        return;
    }
    quantity_scale(&plot, &quantity, curve->extent);
    draw_curve(&plot, curve, quantity.scale);
    if (text_is(curve->id, headline_ids[TRACK_TEMP]))
        draw_limits_and_forecast(pen, graph, &plot);
    else if (pen->area.height > 1)
        draw_limit(pen, graph, &plot, quantity.limit, quantity.scale == SCALE_VOLTS ? "too low" : "limit",
                   quantity.scale == SCALE_VOLTS ? STYLE_UNDERVOLTAGE : STYLE_LIMIT);
    write_caption(&plot, graph, curve, &quantity);
    write_ticks(pen, graph, &plot);
}

static const struct flag {
    unsigned mark;
    const char *name;
    char letter;
    enum style style;
    enum cause cause;
} flags[] = {
    {MARK_UNDERVOLTAGE, "Volt", 'U', STYLE_UNDERVOLTAGE, CAUSE_UNDERVOLTAGE},
    {MARK_HEAT, "Heat", 'H', STYLE_HEAT, CAUSE_HEAT},
    {MARK_SLOWED, "Slow", 'S', STYLE_UNKNOWN, CAUSE_UNKNOWN},
};

/* Causes that share a row, and a slow-down with no known cause, are told apart by their letters. */
void strip_flags(struct pen *pen, const struct graph *graph, unsigned marks)
{
    bool shared = (marks & MARK_HEAT) && (marks & MARK_UNDERVOLTAGE), any = false;
    const struct flag *own = &flags[marks & MARK_HEAT ? 1 : 0];
    write_name(pen, graph, shared ? "Flags" : own->name, "");

    const enum answer *now = graph->watch->summary.now.throttled;
    bool known = now[own->cause] != ANSWER_UNKNOWN || (shared && now[CAUSE_UNDERVOLTAGE] != ANSWER_UNKNOWN);
    struct pen plot = plot_part(pen, graph);
    int per_cell = plot_points_a_cell(pen->glyphs);
    for (int x = 0; x < plot.area.width; x++) {
        const struct bucket *points = &graph->times.points[x * per_cell];
        unsigned held = points[0].marks | points[per_cell - 1].marks;
        if (known && (held & MARK_FLAGS_KNOWN) && pen->glyphs->flag_clear != ' ')
            pen_put(&plot, x, 0, pen->glyphs->flag_clear, STYLE_GRID);
        for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
            if (held & marks & flag->mark) {
                bool lettered = shared || flag != own || !pen->glyphs->flag;
                pen_put(&plot, x, 0, lettered ? (char32_t)flag->letter : pen->glyphs->flag, flag->style);
                any = true;
                break;
            }
        }
    }
    plot.x = 1;
    if (!known && !any)
        pen_text(&plot, STYLE_UNKNOWN, "unknown");
}
