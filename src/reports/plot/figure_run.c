/* One run: a panel for each quantity, on one time axis. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "reports/plot/figures.h"
#include "reports/results.h"
#include "topics/topics.h"

enum {
    TEMP_COLOUR,
    CLOCK_COLOUR,
    POWER_COLOUR,
    READ_COLOUR,
    INPUT_COLOUR,
    LOAD_COLOUR,
    FAN_COLOUR,
    WRITE_COLOUR = 4 + SVG_COLOURS
};

struct figure {
    struct svg *svg;
    const struct run *run;
    struct course_traces traces;
    struct chart first; /* which carries the words for the upright lines; no SVG until there is one */
};

static bool is_pinned(const struct course_event *event)
{
    return event->kind == EVENT_NOTE || event->kind == EVENT_CUTOFF;
}

static struct chart mark_chart(struct figure *figure, struct chart chart)
{
    const struct run *run = figure->run;
    spans_shade(&chart, &figure->traces.main);
    if (run->summary.load_start_ms != TIME_UNKNOWN)
        chart_moment(&chart, "start", run_seconds_at(run, run->summary.load_start_ms));
    for (size_t i = 0; i < run->course->event_count; i++)
        if (is_pinned(&run->course->events[i]))
            chart_moment(&chart, "pin", run_seconds_at(run, run->course->events[i].t_ms));
    if (!figure->first.svg)
        figure->first = chart;
    return chart;
}

static struct chart open_chart(struct figure *figure, enum track track, double height, struct range range)
{
    char title[ID_SIZE];
    return mark_chart(figure,
                      chart_open(figure->svg, figure_title(figure->run, 1, track, title), height, range));
}

static void draw_temperature(struct figure *figure)
{
    enum { HEADROOM_C = 3, NEAR_CUTOFF_C = 5 };
    struct range range = trace_range(&figure->traces.main, TRACK_TEMP);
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
    chart_trace(&chart, &figure->traces.main, TRACK_TEMP, 0, TEMP_COLOUR);
}

/* A panel whose scale starts at 0 and reaches `full`, which may be NAN. `limit` may be NULL. */
static void draw_from_zero(struct figure *figure, enum track track, int colour, double full,
                           const char *limit)
{
    struct range range = trace_range(&figure->traces.main, track);
    if (range_is_empty(range))
        return;
    range_include(&range, 0);
    range_include(&range, full);
    struct chart chart = open_chart(figure, track, track == TRACK_LOAD ? LOW_CHART : MIDDLE_CHART, range);
    if (limit)
        chart_limit(&chart, full, ANCHOR_END, limit);
    chart_trace(&chart, &figure->traces.main, track, 0, colour);
}

static void draw_clock(struct figure *figure)
{
    char limit[ID_SIZE];
    double full_mhz = model_fact_number(figure->run->model, FACT_SOC_MAX_MHZ, NULL);
    draw_from_zero(figure, TRACK_CLOCK, CLOCK_COLOUR, full_mhz,
                   text_format(limit, sizeof limit, "full speed %.0f MHz", full_mhz));
}

static void draw_power(struct figure *figure)
{
    draw_from_zero(figure, TRACK_WATTS, POWER_COLOUR, NAN, NULL);
}

static void draw_load(struct figure *figure)
{
    draw_from_zero(figure, TRACK_LOAD, LOAD_COLOUR, 100, NULL);
}

static void draw_input(struct figure *figure)
{
    struct range range = trace_range(&figure->traces.support, SUPPORT_INPUT);
    if (range_is_empty(range))
        return;
    struct chart chart = mark_chart(figure, figure_open_input(figure->svg, figure->run, 1, range));
    chart_trace(&chart, &figure->traces.support, SUPPORT_INPUT, 0, INPUT_COLOUR);
}

/* Names a line beside the panel's title. Place 0 is the furthest right. */
static void write_key(const struct chart *chart, int place, int colour, const char *words)
{
    enum { KEY_WIDTH = 86, KEY_LETTERS = 8 };
    char class[LINE_CLASS_TEXT], name[ID_SIZE];
    size_t length = strlen(words);
    double x = chart->svg->right - (place + 1) * KEY_WIDTH, y = chart->top - 14;
    svg_line(chart->svg, chart_line_class(class, colour), x, y, x + LEGEND_SAMPLE, y);
    /* Fans of one chip differ at the end of their names. */
    svg_text(chart->svg, x + LEGEND_SAMPLE + 6, y + 4, "plain", ANCHOR_START,
             text_copy(name, sizeof name, words + (length > KEY_LETTERS ? length - KEY_LETTERS : 0)));
}

/* Returns whether any of the tracks from `first` up to `end` has a reading. */
static bool draw_fan_tracks(struct figure *figure, enum support_track first, enum support_track end)
{
    const struct trace *trace = &figure->traces.support;
    struct range range = {0, 0};
    int count = 0;
    for (enum support_track track = first; track < end; track++) {
        range.high = fmax(range.high, trace_range(trace, track).high);
        count += !range_is_empty(trace_range(trace, track));
    }
    if (!count)
        return false;
    struct chart chart =
        mark_chart(figure, chart_open(figure->svg, figure_fan_title(first), LOW_CHART, range));
    for (int track = (int)first, place = count; track < (int)end; track++) {
        int colour = (FAN_COLOUR + track - (int)first) % SVG_COLOURS;
        chart_trace(&chart, trace, track, 0, colour);
        if (count > 1 && !range_is_empty(trace_range(trace, track)))
            write_key(&chart, --place, colour, figure_fan_name(figure->run, track));
    }
    return true;
}

static void draw_fans(struct figure *figure)
{
    if (!draw_fan_tracks(figure, SUPPORT_FAN_SPEED, SUPPORT_FAN_DRIVE))
        draw_fan_tracks(figure, SUPPORT_FAN_DRIVE, SUPPORT_COUNT);
}

static struct range disk_range(const struct figure *figure)
{
    struct range range = trace_range(&figure->traces.main, TRACK_DISK_READ);
    struct range written = trace_range(&figure->traces.main, TRACK_DISK_WRITE);
    if (!range_is_empty(written))
        range_include(&range, written.high);
    if (!range_is_empty(range))
        range_include(&range, 0);
    return range;
}

static void draw_disk(struct figure *figure)
{
    struct range range = disk_range(figure);
    if (range_is_empty(range))
        return;
    struct chart chart =
        open_chart(figure, TRACK_DISK_READ, range.high > 5 ? MIDDLE_CHART : LOW_CHART, range);
    for (int write = 0; write < 2; write++) {
        int colour = write ? WRITE_COLOUR : READ_COLOUR;
        write_key(&chart, 1 - write, colour, write ? "write" : "read");
        chart_trace(&chart, &figure->traces.main, write ? TRACK_DISK_WRITE : TRACK_DISK_READ, 0, colour);
    }
}

static void pin_label(struct svg *svg, double seconds, double y, enum anchor anchor, const char *words)
{
    svg_open_pinned(svg, seconds);
    svg_label(svg, svg_x(svg, seconds) + 2, y, anchor, words);
    svg_close_group(svg);
}

static void name_moments(const struct figure *figure)
{
    struct svg *svg = figure->svg;
    const struct run *run = figure->run;
    double low = figure->first.bottom - 5;
    if (run->summary.load_start_ms != TIME_UNKNOWN)
        pin_label(svg, run_seconds_at(run, run->summary.load_start_ms), low, ANCHOR_START, "load starts");
    if (!run->summary.complete) {
        chart_moment(&figure->first, "start", svg->to_s);
        pin_label(svg, svg->to_s, low - SVG_LINE, ANCHOR_END, "ends without a stop");
    }
    size_t notes = 0;
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        double seconds = run_seconds_at(run, event->t_ms);
        if (event->kind == EVENT_CUTOFF)
            pin_label(svg, seconds, low - 4 * SVG_LINE, ANCHOR_START, "loads cut off");
        if (event->kind == EVENT_NOTE) {
            svg_open_pinned(svg, seconds);
            svg_badge(svg, svg_x(svg, seconds), low - 2.5 * SVG_LINE, ++notes, -1);
            svg_close_group(svg);
        }
    }
}

static void draw_lane(const struct figure *figure)
{
    const struct summary *summary = &figure->run->summary;
    char words[2 * ID_SIZE];
    if (figure->traces.main.marks & MARK_LOADED)
        spans_lane(figure->svg, &figure->traces.main, 0,
                   text_format(words, sizeof words, "Load: %s",
                               summary->load_inferred ? "inferred from the readings" : summary->load_names));
    else if (figure->traces.main.marks & ~MARK_FLAGS_KNOWN)
        spans_lane(figure->svg, &figure->traces.main, 0, "Throttling");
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
    char title[TITLE_TEXT], verdict[VERDICT_TEXT];
    svg_title(svg, svg->options->title ? svg->options->title : results_title(run, title),
              run_is_simulated(run));
    svg_paragraph(svg, SVG_MARGIN, "plain", figure_verdict(run, NULL, verdict));
    figure_conditions(svg, run, 1, false);

    svg_set_times_of(svg, run);
    struct figure figure = {svg, run, figure_traces(run, summary->first_ms, 0, figure_finest_s(svg, 1))};
    const struct cause_tally *heat = &summary->causes[CAUSE_HEAT];
    spans_legend(svg, figure.traces.main.marks, heat->episodes && heat->first.inferred);
    svg_legend_end(svg);

    static void (*const panels[CHART_PANEL_COUNT])(struct figure *) = {
        [CHART_TEMP] = draw_temperature, [CHART_CLOCK] = draw_clock, [CHART_POWER] = draw_power,
        [CHART_VOLTAGE] = draw_input,    [CHART_FAN] = draw_fans,    [CHART_LOAD] = draw_load,
        [CHART_DISK] = draw_disk,
    };
    for (enum chart_panel panel = 0; panel < CHART_PANEL_COUNT; panel++)
        if (chart_shows(svg->options, panel))
            panels[panel](&figure);
    draw_lane(&figure);
    if (figure.first.svg)
        name_moments(&figure);
    if (figure.first.svg || figure.traces.main.marks & ~MARK_FLAGS_KNOWN)
        svg_time_axis(svg, svg->dated ? "The board's time of day" : "Time from the first sample");
    else
        svg_paragraph(svg, SVG_MARGIN, "quiet",
                      svg->options->chosen ? "This run has no readings for the chosen panels."
                                           : "This run has no readings to plot.");

    if (alone) {
        figure_notes(svg, run, "");
        write_board(svg, run);
    }
    figure_traces_free(&figure.traces);
}
