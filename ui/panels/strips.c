#include "ui/panels/strips.h"

#include <math.h>

#include "ui/panels/fields.h"
#include "ui/panels/plot.h"

enum { FULL_GUTTER = 11, ROOMY_ROWS = 7, ROWS_A_TICK = 2 };

static const struct kind {
    const char *name, *unit;
    enum gradient gradient;
    double least_high;
} kinds[TRACK_COUNT] = {
    [TRACK_TEMP] = {"Temp", "C", GRADIENT_TEMPERATURE},
    [TRACK_CLOCK] = {"MHz", "", GRADIENT_CLOCK},
    [TRACK_LOAD] = {"Load", "%", GRADIENT_LOAD, 100},
    [TRACK_WATTS] = {"Power", "W", GRADIENT_POWER, 2},
    [TRACK_DISK_READ] = {"Read", "MB/s", GRADIENT_DISK, 1},
    [TRACK_DISK_WRITE] = {"Write", "MB/s", GRADIENT_DISK, 1},
};

static double round_up(double value)
{
    static const double steps[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, 15};
    double power = 1;
    while (value > 15 * power)
        power *= 10;
    size_t step = 0;
    while (steps[step] * power < value)
        step++;
    return steps[step] * power;
}

static double projection_at(const struct graph *graph, int point)
{
    const struct time_axis *times = &graph->times;
    if (times->whole || point <= times->now || !graph->watch->forecast.text[0])
        return NAN;
    return analysis_projection(graph->watch->analysis, (point - times->now) * times->point_ms / 1000);
}

/* Scales move in steps, since each move redraws the strip. */
static void choose_scale(struct plot *plot, const struct graph *graph, enum track track, struct spread extent)
{
    const struct watch *watch = graph->watch;
    if (track == TRACK_TEMP) {
        bool roomy = plot->pen.area.height >= ROOMY_ROWS;
        const double step_c = 5, overshoot_c = roomy ? 0 : 1.5;
        plot->limit_c = colour_limit_c(watch->summary.throttle_temp_c);
        plot->low = step_c * floor((extent.min - 1) / step_c);
        plot->high = fmax(step_c * ceil((extent.max - overshoot_c) / step_c), plot->low + 2 * step_c);
        plot->high = fmax(plot->high, watch->summary.throttle_temp_c + (roomy ? step_c : 0));
        plot->low = fmin(plot->low, watch->summary.throttle_temp_c - step_c);
    } else if (track == TRACK_CLOCK) {
        const double step_mhz = 100, noise = 1.01;
        double full_mhz = model_fact_number(watch->model, FACT_SOC_MAX_MHZ, NULL);
        plot->high =
            extent.max <= full_mhz * noise ? full_mhz : step_mhz * ceil(extent.max / noise / step_mhz);
        plot->high = fmax(plot->high, step_mhz);
        plot->low = extent.min >= plot->high * 0.4 ? step_mhz * floor(plot->high / 3 / step_mhz) : 0;
    } else {
        plot->high = round_up(fmax(extent.max, kinds[track].least_high));
    }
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

/* The first to claim a row keeps it. */
static void write_tick(const struct pen *pen, const struct graph *graph, int y, double value,
                       enum style style)
{
    char text[FIELD_TEXT];
    int width = pen_measure(pen, number_text(text, value, 0, "")), x = graph->gutter - 1 - width;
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
    double step = 1;
    for (int i = 0; step * rows < (plot->high - plot->low) * ROWS_A_TICK; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    for (int i = 1; i < rows; i++) {
        double value = step * (floor(plot->low / step) + i);
        if (value < plot->high)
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
                       double celsius, const char *name, enum style style)
{
    if (!(celsius >= plot->low && celsius <= plot->high))
        return;
    int y = plot_row_of(plot, celsius), width = pen_measure(pen, name) + 3;
    bool clear = plot->pen.area.width > 2 * width && is_clear(&plot->pen, 0, width, y);
    plot_limit(plot, celsius, style);
    if (clear)
        write_over(plot, 2, y, style, name);
    write_tick(pen, graph, y, celsius, style);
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

static void draw_curve(const struct plot *plot, const struct graph *graph, enum track track)
{
    int per_cell = plot_points_a_cell(plot->pen.glyphs);
    for (int x = 0; x < plot->pen.area.width; x++) {
        double values[2] = {NAN, NAN};
        for (int i = 0; i < per_cell; i++) {
            const struct spread *spread = &graph->times.points[x * per_cell + i].tracks[track];
            values[i] = track == TRACK_TEMP ? spread->max : spread->mean;
        }
        plot_column(plot, x, values);
    }
}

static struct pen plot_part(const struct pen *pen, const struct graph *graph)
{
    return pen_within(pen,
                      (struct rect){graph->gutter, 0, pen->area.width - graph->gutter, pen->area.height});
}

void strip_track(struct pen *pen, const struct graph *graph, enum track track)
{
    const struct kind *kind = &kinds[track];
    bool estimate = track == TRACK_WATTS && graph->watch->summary.watts_source == WATTS_ESTIMATE;
    write_name(pen, graph, estimate ? "~Power" : kind->name, estimate ? "" : kind->unit);

    struct plot plot = {plot_part(pen, graph), .gradient = kind->gradient, .limit_c = NAN,
                        .filled = track == TRACK_LOAD};
    struct spread extent = time_axis_extent(&graph->times, track);
    if (!isfinite(extent.min) || !isfinite(extent.max)) {
        write_over(&plot, 1, 0, STYLE_UNKNOWN, "no readings");
        return;
    }
    choose_scale(&plot, graph, track, extent);
    draw_curve(&plot, graph, track);
    if (track == TRACK_TEMP)
        draw_limits_and_forecast(pen, graph, &plot);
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
