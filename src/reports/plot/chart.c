#include "reports/plot/chart.h"

#include <math.h>

#include "base/text.h"

enum { TITLE_ROOM = 30, TICK_PIXELS = 20 };

#define HEADROOM 0.1 /* the most, as a share of the range */

/* The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

double chart_y(const struct chart *chart, double number)
{
    double share = (number - chart->scale.low) / (chart->scale.high - chart->scale.low);
    return chart->bottom - fmax(0, fmin(share, 1)) * (chart->bottom - chart->top);
}

struct chart chart_open(struct svg *svg, const char *title, double height, struct range range)
{
    return chart_open_fine(svg, title, height, range, 1);
}

struct chart chart_open_fine(struct svg *svg, const char *title, double height, struct range range,
                             double least_span)
{
    height *= svg->stretch;
    range.high = fmax(range.high, range.low + fmax(least_span, fabs(range.low) / 1000));
    double step = round_step((range.high - range.low) / fmax(2, floor(height / TICK_PIXELS)));
    double first = floor(range.low / step);
    double high = fmin(ceil(range.high / step) * step, range.high + HEADROOM * (range.high - range.low));
    double last = floor(high / step + 1e-6);
    struct chart chart = {svg, svg->y + TITLE_ROOM, svg->y + TITLE_ROOM + height,
                          .scale = {first * step, high}};
    svg->y = chart.bottom;
    svg->panels_top = svg->panels_top ? svg->panels_top : chart.top;
    svg->panels_height += height;

    svg_text(svg, svg->left, chart.top - 10, "strong", ANCHOR_START, title);
    svg_time_grid(svg, chart.top, chart.bottom);
    for (int tick = 0; tick <= (int)(last - first); tick++) {
        char text[32];
        double number = (first + tick) * step, y = chart_y(&chart, number);
        svg_line(svg, tick ? "grid" : "axis", svg->left, y, svg->right, y);
        svg_text(svg, svg->left - 6, y + 4, "small", ANCHOR_END,
                 text_format(text, sizeof text, "%g", number));
    }
    return chart;
}

/* Writes a path in relative tenths of a pixel, with level runs as one stroke, which keeps files small. */
struct pen {
    const struct chart *chart;
    double offset;
    double usual_spread; /* within a point */
    struct range extremes;
    long x, y, level_run;
};

static void pen_finish_run(struct pen *pen)
{
    if (pen->level_run)
        buffer_format(pen->chart->svg->out, "h%g", (double)pen->level_run / 10);
    pen->level_run = 0;
}

static void pen_go(struct pen *pen, double seconds, double number, bool drawing)
{
    struct buffer *out = pen->chart->svg->out;
    long x = lround(svg_x(pen->chart->svg, seconds) * 10);
    long y = lround(chart_y(pen->chart, number - pen->offset) * 10);
    if (drawing && y == pen->y) {
        pen->level_run += x - pen->x;
    } else {
        pen_finish_run(pen);
        if (drawing)
            buffer_format(out, "l%g %g", (double)(x - pen->x) / 10, (double)(y - pen->y) / 10);
        else /* the empty stroke makes a lone reading a dot */
            buffer_format(out, "M%g %gh0", (double)x / 10, (double)y / 10);
    }
    pen->x = x;
    pen->y = y;
}

/* A mean would halve a dip that is shorter than its point. So the line visits the run's lowest and highest
 * reading, and any that stands out of the noise. */
static void draw_line(struct pen *pen, const struct point *points, size_t count, size_t track)
{
    enum { STANDS_OUT = 3 };
    for (size_t i = 0; i < count; i++) {
        struct spread spread = points[i].bucket.tracks[track];
        pen_go(pen, points[i].at_s, spread.mean, i > 0);
        for (int end = 0; end < 2; end++) {
            double number = end ? spread.max : spread.min;
            double *extreme = end ? &pen->extremes.high : &pen->extremes.low;
            if (number == *extreme || fabs(number - spread.mean) > STANDS_OUT * pen->usual_spread) {
                pen_go(pen, points[i].at_s, number, true);
                pen_go(pen, points[i].at_s, spread.mean, true);
            }
            *extreme = number == *extreme ? NAN : *extreme;
        }
    }
}

static void draw_spread(struct pen *pen, const struct point *points, size_t count, size_t track)
{
    for (size_t i = 0; i < count; i++)
        pen_go(pen, points[i].at_s, points[i].bucket.tracks[track].max, i > 0);
    pen_finish_run(pen);
    for (size_t i = count; i-- > 0;)
        pen_go(pen, points[i].at_s, points[i].bucket.tracks[track].min, true);
}

static bool spread_shows(const struct chart *chart, const struct trace *trace, size_t track)
{
    double line_width = 2 * (chart->scale.high - chart->scale.low) / (chart->bottom - chart->top);
    for (size_t i = 0; i < trace->count; i++)
        if (trace->points[i].bucket.tracks[track].max - trace->points[i].bucket.tracks[track].min >
            line_width)
            return true;
    return false;
}

typedef void draw_fn(struct pen *pen, const struct point *points, size_t count, size_t track);

static void write_path(struct pen pen, const char *class, const struct trace *trace, size_t track,
                       draw_fn *draw)
{
    buffer_format(pen.chart->svg->out, "<path class=\"%s\" d=\"", class);
    for (size_t at = 0, end; at < trace->count; at = end) {
        end = at + 1;
        if (trace_has(trace, at, track)) {
            end = trace_stretch_end(trace, at, track);
            draw(&pen, trace->points + at, end - at, track);
        }
    }
    pen_finish_run(&pen);
    buffer_text(pen.chart->svg->out, "\"/>\n");
}

char *chart_line_class(char out[LINE_CLASS_TEXT], int colour)
{
    return text_format(out, LINE_CLASS_TEXT, "curve line%d%s", colour % SVG_COLOURS,
                       colour / SVG_COLOURS % 2 ? " dashed" : "");
}

void chart_trace(const struct chart *chart, const struct trace *trace, size_t track, double offset,
                 int colour)
{
    char class[LINE_CLASS_TEXT];
    struct pen pen = {chart, offset, trace_usual_spread(trace, track), trace_range(trace, track)};
    if (range_is_empty(pen.extremes))
        return;
    svg_open_timed(chart->svg);
    if (spread_shows(chart, trace, track))
        write_path(pen, text_format(class, sizeof class, "band fill%d", colour % SVG_COLOURS), trace, track,
                   draw_spread);
    write_path(pen, chart_line_class(class, colour), trace, track, draw_line);
    svg_close_group(chart->svg);
}

void chart_limit(const struct chart *chart, double number, enum anchor anchor, const char *words)
{
    struct svg *svg = chart->svg;
    if (!(number >= chart->scale.low && number <= chart->scale.high))
        return;
    double y = chart_y(chart, number);
    svg_line(svg, "limit", svg->left, y, svg->right, y);
    bool under = y - chart->top < SVG_LINE - 2 && anchor == ANCHOR_START; /* clear of the panel's title */
    svg_label(svg, anchor == ANCHOR_END ? svg->right : svg->left, y + (under ? 13 : -5), anchor, words);
}

void chart_moment(const struct chart *chart, const char *class, double seconds)
{
    double x = svg_x(chart->svg, seconds);
    svg_open_timed(chart->svg);
    svg_line(chart->svg, class, x, chart->top, x, chart->bottom);
    svg_close_group(chart->svg);
}
