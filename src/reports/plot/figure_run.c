/* One run: a panel for each quantity, on one time axis. */
#include <math.h>

#include "base/text.h"
#include "reports/plot/figures.h"
#include "reports/results.h"
#include "topics/topics.h"

enum {
    TEMP_COLOUR,
    CLOCK_COLOUR,
    POWER_COLOUR,
    READ_COLOUR,
    LOAD_COLOUR = 5,
    WRITE_COLOUR = 4 + SVG_COLOURS
};

struct figure {
    struct svg *svg;
    const struct run *run;
    struct trace trace;
    struct chart first; /* which carries the words for the upright lines; no SVG until there is one */
};

static bool is_pinned(const struct course_event *event)
{
    return event->kind == EVENT_NOTE || event->kind == EVENT_CUTOFF;
}

static struct chart open_chart(struct figure *figure, enum track track, double height, struct range range)
{
    const struct run *run = figure->run;
    char title[ID_SIZE];
    struct chart chart = chart_open(figure->svg, figure_title(run, 1, track, title), height, range);
    spans_shade(&chart, &figure->trace);
    if (run->summary.load_start_ms != TIME_UNKNOWN)
        chart_moment(&chart, "start", run_seconds_at(run, run->summary.load_start_ms));
    for (size_t i = 0; i < run->course->event_count; i++)
        if (is_pinned(&run->course->events[i]))
            chart_moment(&chart, "pin", run_seconds_at(run, run->course->events[i].t_ms));
    if (!figure->first.svg)
        figure->first = chart;
    return chart;
}

static void draw_temperature(struct figure *figure)
{
    enum { HEADROOM_C = 3, NEAR_CUTOFF_C = 5 };
    struct range range = trace_range(&figure->trace, TRACK_TEMP);
    if (range_is_empty(range))
        return;
    char words[ID_SIZE];
    double throttle_c = figure_throttle_temp(figure->run, words);
    double cutoff_c = model_fact_number(figure->run->model, FACT_RUN_CUTOFF_C, NULL);
    if (cutoff_c < range.high + NEAR_CUTOFF_C)
        range_include(&range, cutoff_c);
    range_include(&range, throttle_c);
    range = (struct range){range.low - HEADROOM_C, range.high + HEADROOM_C};

    struct chart chart = open_chart(figure, TRACK_TEMP, TALL_CHART, range);
    chart_limit(&chart, throttle_c, ANCHOR_START, words);
    chart_limit(&chart, cutoff_c, ANCHOR_END, text_format(words, sizeof words, "cut-off %.4g °C", cutoff_c));
    double ambient_c = figure->run->summary.ambient_c;
    chart_limit(&chart, ambient_c, ANCHOR_END,
                text_format(words, sizeof words, "ambient %.4g °C", ambient_c));
    chart_trace(&chart, &figure->trace, TRACK_TEMP, 0, TEMP_COLOUR);
}

/* A panel whose scale starts at 0 and reaches `full`, which may be NAN. `limit` may be NULL. */
static void draw_from_zero(struct figure *figure, enum track track, int colour, double full,
                           const char *limit)
{
    struct range range = trace_range(&figure->trace, track);
    if (range_is_empty(range))
        return;
    range_include(&range, 0);
    range_include(&range, full);
    struct chart chart = open_chart(figure, track, track == TRACK_LOAD ? LOW_CHART : MIDDLE_CHART, range);
    if (limit)
        chart_limit(&chart, full, ANCHOR_END, limit);
    chart_trace(&chart, &figure->trace, track, 0, colour);
}

static struct range disk_range(const struct figure *figure)
{
    struct range range = trace_range(&figure->trace, TRACK_DISK_READ);
    struct range written = trace_range(&figure->trace, TRACK_DISK_WRITE);
    if (!range_is_empty(written))
        range_include(&range, written.high);
    if (!range_is_empty(range))
        range_include(&range, 0);
    return range;
}

static void draw_disk(struct figure *figure)
{
    enum { KEY_WIDTH = 70 };
    struct svg *svg = figure->svg;
    struct range range = disk_range(figure);
    if (range_is_empty(range))
        return;
    struct chart chart =
        open_chart(figure, TRACK_DISK_READ, range.high > 5 ? MIDDLE_CHART : LOW_CHART, range);
    for (int write = 0; write < 2; write++) {
        char class[LINE_CLASS_TEXT];
        int colour = write ? WRITE_COLOUR : READ_COLOUR;
        double x = svg->right - (2 - write) * KEY_WIDTH, y = chart.top - 14;
        svg_line(svg, chart_line_class(class, colour), x, y, x + LEGEND_SAMPLE, y);
        svg_text(svg, x + LEGEND_SAMPLE + 6, y + 4, "plain", ANCHOR_START, write ? "write" : "read");
        chart_trace(&chart, &figure->trace, write ? TRACK_DISK_WRITE : TRACK_DISK_READ, 0, colour);
    }
}

static void name_moments(const struct figure *figure)
{
    struct svg *svg = figure->svg;
    const struct run *run = figure->run;
    double low = figure->first.bottom - 5;
    if (run->summary.load_start_ms != TIME_UNKNOWN)
        svg_label(svg, svg_x(svg, run_seconds_at(run, run->summary.load_start_ms)) + 2, low, ANCHOR_START,
                  "load starts");
    if (!run->summary.complete) {
        chart_moment(&figure->first, "start", svg->to_s);
        svg_label(svg, svg->right, low - SVG_LINE, ANCHOR_END, "ends without a stop");
    }
    size_t notes = 0;
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        double x = svg_x(svg, run_seconds_at(run, event->t_ms));
        if (event->kind == EVENT_NOTE)
            svg_badge(svg, x, low - 2.5 * SVG_LINE, ++notes, -1);
        else if (event->kind == EVENT_CUTOFF)
            svg_label(svg, x + 2, low - 4 * SVG_LINE, ANCHOR_START, "loads cut off");
    }
}

static void draw_lane(const struct figure *figure)
{
    const struct summary *summary = &figure->run->summary;
    char words[2 * ID_SIZE];
    if (figure->trace.marks & MARK_LOADED)
        spans_lane(figure->svg, &figure->trace, 0,
                   text_format(words, sizeof words, "Load: %s",
                               summary->load_inferred ? "inferred from the readings" : summary->load_names));
    else if (figure->trace.marks & ~MARK_FLAGS_KNOWN)
        spans_lane(figure->svg, &figure->trace, 0, "Throttling");
}

static void write_board(struct svg *svg, const struct run *run)
{
    struct buffer text = table_join_pairs(topics_in_brief(run->model));
    if (text.length) {
        svg->y += 6;
        svg_paragraph(svg, SVG_MARGIN, "small", text.data);
    }
    buffer_free(&text);
}

void figure_run(struct svg *svg, const struct run *run, bool alone)
{
    const struct summary *summary = &run->summary;
    char title[TITLE_TEXT], verdict[VERDICT_TEXT], limit[ID_SIZE];
    svg_title(svg, alone ? results_title(run, title) : "", run_is_simulated(run));
    if (alone)
        svg_paragraph(svg, SVG_MARGIN, "plain", figure_verdict(run, NULL, verdict));

    svg_set_times(svg, 0, summary->duration_s);
    struct figure figure = {svg, run,
                            trace_new(run->course->tracks, summary->first_ms, 0, svg_seconds_per_pixel(svg))};
    const struct cause_tally *heat = &summary->causes[CAUSE_HEAT];
    spans_legend(svg, figure.trace.marks, heat->episodes && heat->first.inferred);
    svg_legend_end(svg);

    double full_mhz = model_fact_number(run->model, FACT_SOC_MAX_MHZ, NULL);
    draw_temperature(&figure);
    draw_from_zero(&figure, TRACK_CLOCK, CLOCK_COLOUR, full_mhz,
                   text_format(limit, sizeof limit, "full speed %.0f MHz", full_mhz));
    draw_from_zero(&figure, TRACK_WATTS, POWER_COLOUR, NAN, NULL);
    draw_from_zero(&figure, TRACK_LOAD, LOAD_COLOUR, 100, NULL);
    draw_disk(&figure);
    draw_lane(&figure);
    if (figure.first.svg)
        name_moments(&figure);
    if (figure.first.svg || figure.trace.marks & ~MARK_FLAGS_KNOWN)
        svg_time_axis(svg, "Time from the first sample");
    else
        svg_paragraph(svg, SVG_MARGIN, "quiet", "This run has no readings to plot.");

    if (alone) {
        figure_notes(svg, run, "");
        write_board(svg, run);
    }
    trace_free(&figure.trace);
}
