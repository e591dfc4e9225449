#include "reports/plot/svg.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "page/markup.h"

/* The reader's font is not known, so widths are those of a wide one. */
#define LETTER_PIXELS 6.5
#define TITLE_SCALE 1.55

enum { TICK_PIXELS = 70, BADGE_RADIUS = 8 };

static double letter_width(const char *text, size_t *bytes)
{
    enum { FIRST_WIDE_LETTER = 0x1100 };
    uint32_t code = 0;
    *bytes = text_decode(text, &code);
    *bytes += !*bytes;
    if (code >= FIRST_WIDE_LETTER || strchr("MWmw@%", *text))
        return LETTER_PIXELS * 1.8;
    return strchr(" .,:;il'", *text) ? LETTER_PIXELS * 0.55
           : code < 'a'              ? LETTER_PIXELS * 1.2
                                     : LETTER_PIXELS * 1.07;
}

static double text_width(const char *text)
{
    double width = 0;
    for (size_t bytes; *text; text += bytes)
        width += letter_width(text, &bytes);
    return width;
}

/* How many bytes fit in `room`, ending at a space if there is one. At least one letter. */
static size_t fitting_length(const char *text, double room)
{
    size_t length = 0, at_space = 0;
    for (size_t bytes; text[length]; length += bytes) {
        at_space = text[length] == ' ' ? length : at_space;
        room -= letter_width(text + length, &bytes);
        if (room < 0 && length)
            return at_space ? at_space : length;
    }
    return length;
}

void svg_begin_frame(struct buffer *out, const struct svg *svg, const char *label)
{
    double height = ceil(svg->y + SVG_MARGIN / 2.0);
    buffer_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"plot %s\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"0 0 %.0f %.0f\" role=\"img\"",
        svg->id, svg->width, height, svg->width, height);
    markup_between(out, " aria-label=\"", label, "\"");
}

void svg_offer_saving(struct buffer *out, const struct svg *svg, const char *name)
{
    buffer_format(out, " data-scale=\"%d\"", svg->options->width ? 1 : 2);
    markup_between(out, " data-file=\"", name, "\"");
}

void svg_end_frame(struct buffer *out, struct buffer *body)
{
    buffer_text(out, "<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n");
    buffer_add(out, body->data, body->length);
    buffer_text(out, "</svg>\n");
    buffer_free(body);
}

void svg_open_timed(struct svg *svg)
{
    buffer_text(svg->out, "<g class=\"timed\">");
}

void svg_open_pinned(struct svg *svg, double seconds)
{
    buffer_format(svg->out, "<g class=\"pinned\" data-x=\"%.1f\">", svg_x(svg, seconds));
}

void svg_open_run(struct svg *svg, size_t run, bool is_entry)
{
    buffer_format(svg->out, "<g%s data-run=\"%zu\">", is_entry ? " class=\"entry\"" : "", run);
}

void svg_close_group(struct svg *svg)
{
    buffer_text(svg->out, "</g>\n");
}

void svg_text(struct svg *svg, double x, double y, const char *class, enum anchor anchor, const char *text)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    buffer_format(svg->out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\"%s", class, x, y, anchors[anchor]);
    markup_between(svg->out, ">", text, "</text>\n");
}

void svg_line(struct svg *svg, const char *class, double x1, double y1, double x2, double y2)
{
    buffer_format(svg->out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", class, x1, y1, x2, y2);
}

void svg_box(struct svg *svg, const char *class, double x, double y, double width, double height)
{
    buffer_format(svg->out, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
                  class, x, y, width, height);
}

void svg_label(struct svg *svg, double x, double y, enum anchor anchor, const char *text)
{
    double width = text_width(text) * 0.9 + 4;
    x -= anchor == ANCHOR_END ? width : anchor == ANCHOR_MIDDLE ? width / 2 : 0;
    x = fmax(svg->left + 1, fmin(x, svg->right - width - 1));
    svg_box(svg, "patch", x, y - 10.5, width, 14);
    svg_text(svg, x + width / 2, y, "small", ANCHOR_MIDDLE, text);
}

void svg_badge(struct svg *svg, double x, double y, size_t number, int colour)
{
    char class[16], text[24];
    text_format(class, sizeof class, colour < 0 ? "note" : "fill%d", colour % SVG_COLOURS);
    buffer_format(svg->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"/>", class, x, y,
                  BADGE_RADIUS);
    svg_text(svg, x, y + 3.6, "badge", ANCHOR_MIDDLE, text_format(text, sizeof text, "%zu", number));
}

static void wrap(struct svg *svg, double x, const char *class, double scale, const char *text)
{
    while (*text) {
        char line[TEXT_SIZE * 2];
        size_t length = fitting_length(text, (svg->width - SVG_MARGIN - x) / scale);
        svg->y += SVG_LINE * (scale > 1 ? 1.35 : 1);
        svg_text(svg, x, svg->y - 4, class, ANCHOR_START,
                 text_format(line, sizeof line, "%.*s", (int)length, text));
        text += length + strspn(text + length, " ");
    }
}

void svg_paragraph(struct svg *svg, double x, const char *class, const char *text)
{
    wrap(svg, x, class, 1, text);
}

void svg_title(struct svg *svg, const char *text, bool simulated)
{
    enum { STAMP_WIDTH = 92 };
    if (simulated) {
        svg_box(svg, "stamp", SVG_MARGIN, svg->y + 3.5, STAMP_WIDTH, 19);
        svg_text(svg, SVG_MARGIN + STAMP_WIDTH / 2.0, svg->y + 17.5, "strong", ANCHOR_MIDDLE, "SIMULATED");
    }
    wrap(svg, SVG_MARGIN + (simulated ? STAMP_WIDTH + 10 : 0), "title", TITLE_SCALE, text);
    svg->y += text[0] ? 4 : simulated ? 26 : 0;
}

double svg_legend_entry(struct svg *svg, const char *text)
{
    enum { GAP = 6, BETWEEN = 14 };
    char line[TEXT_SIZE];
    double room = svg->width - 2 * SVG_MARGIN - LEGEND_SAMPLE - GAP;
    size_t length = fitting_length(text, room - 2 * LETTER_PIXELS);
    text_format(line, sizeof line, "%.*s%s", (int)length, text, text[length] ? "..." : "");

    double width = LEGEND_SAMPLE + GAP + text_width(line);
    if (!svg->legend_x || svg->legend_x + width > svg->width - SVG_MARGIN) {
        svg->y += svg->legend_x ? SVG_LINE + 4 : SVG_LINE - 3;
        svg->legend_x = SVG_MARGIN;
    }
    double x = svg->legend_x;
    svg_text(svg, x + LEGEND_SAMPLE + GAP, svg->y + 4, "plain", ANCHOR_START, line);
    svg->legend_x += width + BETWEEN;
    return x;
}

void svg_legend_end(struct svg *svg)
{
    svg->y += svg->legend_x ? 9 : 0;
    svg->legend_x = 0;
}

void svg_set_times(struct svg *svg, double from_s, double to_s)
{
    svg->from_s = from_s;
    svg->to_s = to_s > from_s ? to_s : from_s + 1;
}

void svg_set_times_of(struct svg *svg, const struct run *run)
{
    svg_set_times(svg, 0, run->summary.duration_s);
    bool has_date = describe_day(run->model, run->summary.first_ms).text[0];
    svg->dated = has_date && run_goes_by_dates(run->model, &run->summary) ? run : NULL;
}

double svg_seconds_per_pixel(const struct svg *svg)
{
    return (svg->to_s - svg->from_s) / (svg->right - svg->left);
}

double svg_x(const struct svg *svg, double seconds)
{
    double x = svg->left + (seconds - svg->from_s) / svg_seconds_per_pixel(svg);
    return fmax(svg->left, fmin(x, svg->right));
}

struct ticks {
    double step_s, origin_s;
    int64_t first, last; /* in steps */
};

static struct ticks time_ticks(const struct svg *svg)
{
    static const double steps_s[] = {0.1, 0.2, 0.5,  1,    2,    5,    10,    20,    30,    60,   120,
                                     300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400};
    double least_s = TICK_PIXELS * svg_seconds_per_pixel(svg), step_s = steps_s[0];
    for (size_t i = 1; step_s < least_s; i++)
        step_s = i < COUNT_OF(steps_s) ? steps_s[i] : step_s * 2;
    double origin_s = 0;
    if (svg->dated) { /* so that they fall on round times of day */
        const struct begin *begin = &svg->dated->model->begin;
        origin_s = -fmod((double)(begin->wall_ms + svg->dated->summary.first_ms) / 1000 + begin->utc_offset_s,
                         step_s);
    }
    return (struct ticks){step_s, origin_s, (int64_t)ceil((svg->from_s - origin_s) / step_s),
                          (int64_t)floor((svg->to_s - origin_s) / step_s)};
}

/* "03:00", and at midnight "Wed 03-27". */
static void date_tick(char *out, size_t size, const struct run *run, double seconds, double step_s)
{
    char time[TIME_OF_DAY_TEXT];
    int64_t t_ms = run->summary.first_ms + llround(seconds * 1000);
    struct words day = describe_day(run->model, t_ms);
    if (text_is(model_time_of_day(run->model, t_ms, time), "00:00:00"))
        text_format(out, size, "%.3s %.5s", day.text, day.text + strlen("Wed 2024-"));
    else
        text_format(out, size, "%.*s", step_s < 60 ? 8 : 5, time);
}

void svg_time_grid(struct svg *svg, double top, double bottom)
{
    struct ticks ticks = time_ticks(svg);
    buffer_text(svg->out, "<path class=\"grid ticks\" d=\"");
    for (int64_t tick = ticks.first; tick <= ticks.last; tick++)
        buffer_format(svg->out, "M%.1f %.1fV%.1f", svg_x(svg, ticks.origin_s + (double)tick * ticks.step_s),
                      top, bottom);
    buffer_text(svg->out, "\"/>\n");
}

void svg_time_axis(struct svg *svg, const char *title)
{
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{1, "s"}, {60, "min"}, {3600, "h"}, {86400, "d"}};
    struct ticks ticks = time_ticks(svg);
    size_t unit = COUNT_OF(units) - 1;
    while (unit && ticks.step_s < units[unit].seconds)
        unit--;

    svg->axis_y = svg->y;
    buffer_text(svg->out, svg->dated ? "<g class=\"ticks dated\">" : "<g class=\"ticks\">");
    for (int64_t tick = ticks.first; tick <= ticks.last; tick++) {
        char text[32];
        double seconds = ticks.origin_s + (double)tick * ticks.step_s, x = svg_x(svg, seconds);
        svg_line(svg, "axis", x, svg->y, x, svg->y + 4);
        text_format(text, sizeof text, "%g %s", seconds / units[unit].seconds, units[unit].name);
        if (svg->dated)
            date_tick(text, sizeof text, svg->dated, seconds, ticks.step_s);
        svg_text(svg, fmin(x, svg->width - text_width(text) / 2), svg->y + SVG_LINE, "small", ANCHOR_MIDDLE,
                 text);
    }
    svg_close_group(svg);
    svg->y += (title ? 2 : 1) * SVG_LINE + 4;
    if (title)
        svg_text(svg, (svg->left + svg->right) / 2, svg->y - 3, "quiet", ANCHOR_MIDDLE, title);
}
