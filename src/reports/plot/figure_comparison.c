/* Several runs laid over each other, from the start of each one's load. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "findings/describe.h"
#include "reports/plot/figures.h"

struct figure {
    struct svg *svg;
    const struct run *runs;
    struct course_traces *traces;
    size_t count;
};

struct quantity {
    size_t track;
    double height;
    bool over_ambient;
    bool support; /* the track is an enum support_track, and not an enum track */
};

static const struct trace *trace_of(const struct figure *figure, size_t run, struct quantity quantity)
{
    return quantity.support ? &figure->traces[run].support : &figure->traces[run].main;
}

static bool is_track(struct quantity quantity, enum track track)
{
    return !quantity.support && quantity.track == track;
}

int64_t figure_load_zero_ms(const struct run *run)
{
    return run->summary.load_start_ms != TIME_UNKNOWN ? run->summary.load_start_ms : run->summary.first_ms;
}

/* A long wait before one load must not squeeze what is being compared. */
void figure_align_loads(struct svg *svg, const struct run *runs, size_t count)
{
    double before_s = 0, after_s = 0;
    for (const struct run *run = runs; run < runs + count; run++) {
        double start_s = run_seconds_at(run, figure_load_zero_ms(run));
        before_s = fmax(before_s, start_s);
        after_s = fmax(after_s, run->summary.duration_s - start_s);
    }
    svg_set_times(svg, -fmin(before_s, after_s / 6), after_s);
}

static void write_legend(const struct figure *figure)
{
    struct svg *svg = figure->svg;
    for (size_t i = 0; i < figure->count; i++) {
        char class[LINE_CLASS_TEXT];
        svg_open_run(svg, i, true);
        double x = svg_legend_entry(svg, figure->runs[i].name);
        svg_line(svg, chart_line_class(class, (int)i), x, svg->y, x + LEGEND_SAMPLE, svg->y);
        svg_badge(svg, x + LEGEND_SAMPLE / 2.0, svg->y, i + 1, (int)i);
        svg_close_group(svg);
    }
    svg_legend_end(svg);
}

/* NAN leaves the run out of the panel. */
static double offset_of(const struct run *run, struct quantity quantity)
{
    return quantity.over_ambient ? run->summary.ambient_c : 0;
}

/* Each curve carries its number, at a place of its own, so that colour is not all that tells them apart. */
static void number_trace(const struct figure *figure, const struct chart *chart, struct quantity quantity,
                         size_t index)
{
    const struct trace *trace = trace_of(figure, index, quantity);
    double end_s = trace->count ? trace->points[trace->count - 1].at_s : 0;
    double wanted_s = fmin(figure->runs[index].summary.loaded_s, end_s);
    wanted_s =
        (wanted_s > end_s / 4 ? wanted_s : end_s) * (0.35 + 0.6 * (double)index / (double)figure->count);
    size_t at = 0;
    while (at < trace->count && (trace->points[at].at_s < wanted_s || !trace_has(trace, at, quantity.track)))
        at++;
    double offset = offset_of(&figure->runs[index], quantity);
    if (at == trace->count || isnan(offset))
        return;
    svg_open_run(figure->svg, index, false);
    svg_open_pinned(figure->svg, trace->points[at].at_s);
    svg_badge(figure->svg, svg_x(figure->svg, trace->points[at].at_s),
              chart_y(chart, trace->points[at].bucket.tracks[quantity.track].mean - offset), index + 1,
              (int)index);
    svg_close_group(figure->svg);
    svg_close_group(figure->svg);
}

/* The throttle temperature on this panel's scale, if it is the same for all its runs; else NAN. */
static double common_limit(const struct figure *figure, struct quantity quantity, char words[ID_SIZE])
{
    struct range limits = RANGE_EMPTY;
    for (const struct run *run = figure->runs; run < figure->runs + figure->count; run++) {
        char own_words[ID_SIZE];
        range_include(&limits, run->summary.throttle_temp_c - offset_of(run, quantity));
        if (!isnan(figure_throttle_temp(run, own_words) - offset_of(run, quantity)))
            text_copy(words, ID_SIZE, own_words);
    }
    return is_track(quantity, TRACK_TEMP) && words[0] && limits.high - limits.low < 0.05 ? limits.low : NAN;
}

static struct range range_of(const struct figure *figure, struct quantity quantity)
{
    struct range range = RANGE_EMPTY;
    for (size_t i = 0; i < figure->count; i++) {
        struct range own = trace_range(trace_of(figure, i, quantity), quantity.track);
        if (!range_is_empty(own)) {
            range_include(&range, own.low - offset_of(&figure->runs[i], quantity));
            range_include(&range, own.high - offset_of(&figure->runs[i], quantity));
        }
    }
    return range;
}

static bool is_disk(struct quantity quantity)
{
    return is_track(quantity, TRACK_DISK_READ) || is_track(quantity, TRACK_DISK_WRITE);
}

static struct chart open_chart(const struct figure *figure, struct quantity quantity, struct range range)
{
    enum { HEADROOM_C = 3 };
    if (quantity.support && quantity.track == SUPPORT_INPUT)
        return figure_open_input(figure->svg, figure->runs, figure->count, range);
    char title[ID_SIZE], words[ID_SIZE] = "";
    double limit = common_limit(figure, quantity, words);
    range_include(&range, is_track(quantity, TRACK_TEMP) ? fmax(limit, range.high) + HEADROOM_C : 0);

    if (quantity.support)
        text_copy(title, sizeof title, figure_fan_title(quantity.track));
    else if (is_disk(quantity))
        text_format(title, sizeof title, "Disk %s, MB/s",
                    quantity.track == TRACK_DISK_READ ? "read" : "write");
    else if (quantity.over_ambient)
        text_copy(title, sizeof title, "Temperature over ambient, °C");
    else
        figure_title(figure->runs, figure->count, quantity.track, title);

    struct chart chart = chart_open(figure->svg, title, quantity.height, range);
    chart_limit(&chart, limit, ANCHOR_END, words);
    return chart;
}

/* Returns whether there was anything to draw. */
static bool draw_chart(const struct figure *figure, enum chart_panel panel, struct quantity quantity)
{
    enum { BUSY_DISK_MBPS = 5 };
    const struct chart_options *options = figure->svg->options;
    struct range range = range_of(figure, quantity);
    if (!chart_shows(options, panel) || range_is_empty(range) ||
        (is_disk(quantity) && range.high < BUSY_DISK_MBPS && !options->chosen))
        return false;
    struct chart chart = open_chart(figure, quantity, range);
    chart_moment(&chart, "start", 0);
    for (size_t i = 0; i < figure->count; i++) {
        double offset = offset_of(&figure->runs[i], quantity);
        if (isnan(offset))
            continue;
        svg_open_run(figure->svg, i, false);
        chart_trace(&chart, trace_of(figure, i, quantity), quantity.track, offset, (int)i);
        svg_close_group(figure->svg);
    }
    for (size_t i = 0; i < figure->count; i++)
        number_trace(figure, &chart, quantity, i);
    return true;
}

static void draw_charts(const struct figure *figure)
{
    size_t with_ambient = 0;
    for (size_t i = 0; i < figure->count; i++)
        with_ambient += !isnan(figure->runs[i].summary.ambient_c);
    if (with_ambient < figure->count)
        draw_chart(figure, CHART_TEMP, (struct quantity){TRACK_TEMP, TALL_CHART});
    draw_chart(figure, CHART_TEMP, (struct quantity){TRACK_TEMP, TALL_CHART, .over_ambient = true});
    draw_chart(figure, CHART_CLOCK, (struct quantity){TRACK_CLOCK, MIDDLE_CHART});
    draw_chart(figure, CHART_POWER, (struct quantity){TRACK_WATTS, MIDDLE_CHART});
    draw_chart(figure, CHART_VOLTAGE, (struct quantity){SUPPORT_INPUT, .support = true});
    if (!draw_chart(figure, CHART_FAN, (struct quantity){SUPPORT_FAN_SPEED, LOW_CHART, .support = true}))
        draw_chart(figure, CHART_FAN, (struct quantity){SUPPORT_FAN_DRIVE, LOW_CHART, .support = true});
    draw_chart(figure, CHART_LOAD, (struct quantity){TRACK_LOAD, LOW_CHART});
    draw_chart(figure, CHART_DISK, (struct quantity){TRACK_DISK_READ, MIDDLE_CHART});
    draw_chart(figure, CHART_DISK, (struct quantity){TRACK_DISK_WRITE, MIDDLE_CHART});
}

static void draw_lanes(const struct figure *figure)
{
    enum { BADGE_ROOM = 22 };
    struct svg *svg = figure->svg;
    svg->y += 6;
    for (size_t i = 0; i < figure->count; i++) {
        const struct run *run = &figure->runs[i];
        char words[VERDICT_TEXT];
        figure_verdict(run, run->name, words);
        if (run->summary.load_start_ms == TIME_UNKNOWN)
            text_append(words, sizeof words, " (no load's start is known: drawn from the first sample)");
        svg_open_run(svg, i, false);
        svg_badge(svg, svg->left + 8, svg->y + 15, i + 1, (int)i);
        spans_lane(svg, &figure->traces[i].main, BADGE_ROOM, words);
        svg_close_group(svg);
    }
}

static void write_spans_legend(const struct figure *figure)
{
    unsigned marks = 0;
    for (size_t i = 0; i < figure->count; i++)
        marks |= figure->traces[i].main.marks;
    spans_legend(figure->svg, marks, false);
    svg_legend_end(figure->svg);
}

static bool share_a_board(const struct figure *figure)
{
    struct words board = describe_board(figure->runs->model);
    for (size_t i = 1; i < figure->count; i++)
        if (!text_is(describe_board(figure->runs[i].model).text, board.text))
            return false;
    return run_fact(figure->runs, FACT_BOARD_MODEL) != NULL;
}

static char *title_of(const struct figure *figure, char out[TEXT_SIZE])
{
    out[0] = '\0';
    if (share_a_board(figure))
        text_format(out, TEXT_SIZE, "%s: ", describe_board(figure->runs->model).text);
    return text_append(out, TEXT_SIZE, "%zu runs compared", figure->count);
}

static void write_background(const struct figure *figure)
{
    bool board_in_title = share_a_board(figure);
    for (size_t i = 0; i < figure->count; i++) {
        const struct run *run = &figure->runs[i];
        char line[TEXT_SIZE];
        figure_notes(figure->svg, run, text_format(line, sizeof line, "Run %zu, ", i + 1));
        if (!board_in_title && run_fact(run, FACT_BOARD_MODEL))
            svg_paragraph(figure->svg, SVG_MARGIN, "small",
                          text_append(line, sizeof line, "Board: %s", describe_board(run->model).text));
    }
}

void figure_comparison(struct svg *svg, const struct run *runs, size_t count, bool alone)
{
    struct figure figure = {svg, runs, must_alloc(count, sizeof *figure.traces), count};
    figure_align_loads(svg, runs, count);
    for (size_t i = 0; i < count; i++)
        figure.traces[i] =
            figure_traces(&runs[i], figure_load_zero_ms(&runs[i]), svg->from_s, figure_finest_s(svg, count));

    char title[TEXT_SIZE];
    svg_title(svg, svg->options->title ? svg->options->title : title_of(&figure, title),
              runs_include_simulated(runs, count));
    figure_conditions(svg, runs, count, true);
    write_legend(&figure);
    draw_charts(&figure);
    draw_lanes(&figure);
    svg_time_axis(svg, "Time from the start of the load");
    write_spans_legend(&figure);
    if (alone)
        write_background(&figure);

    for (size_t i = 0; i < count; i++)
        figure_traces_free(&figure.traces[i]);
    free(figure.traces);
}
