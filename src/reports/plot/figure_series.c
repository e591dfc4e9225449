/* Every series, whatever its name: a small plot for each group that moves, and a list of the others. */
#include <stdlib.h>

#include "base/text.h"
#include "page/markup.h"
#include "reports/plot/figures.h"
#include "reports/plot/plot.h"
#include "reports/plot/series_groups.h"

enum { WIDTH = 440, SCALE_ROOM = 64, HEIGHT = 84 };

struct gallery {
    const struct run *runs;
    size_t count;
    struct svg blank; /* with the size and times of every plot */
    struct buffer plots, steady;
};

static int64_t zero_ms(const struct gallery *gallery, const struct run *run)
{
    return gallery->count == 1 ? run->summary.first_ms : figure_load_zero_ms(run);
}

static struct trace trace_of(const struct gallery *gallery, const struct member *member)
{
    return trace_of_series(member->run->course->series, (size_t)member_index(member),
                           zero_ms(gallery, member->run), gallery->blank.from_s);
}

/* One that was missing for a while is not steady: its gap is worth seeing. */
static bool is_steady(const struct gallery *gallery, const struct member *member)
{
    struct series_range range = member_range(member);
    if (range.min != range.max)
        return !range.readings;
    struct trace trace = trace_of(gallery, member);
    size_t point = 0;
    while (trace_has(&trace, point, TRACK_OF_SERIES))
        point++;
    bool whole = point == trace.count;
    trace_free(&trace);
    return whole;
}

static bool steady_and_alike_in_every_run(const struct gallery *gallery, const struct member *members,
                                          size_t count)
{
    struct series_range first = member_range(members);
    for (size_t i = 0; i < count; i++) {
        struct series_range range = member_range(&members[i]);
        bool alike = range.min == first.min || (!range.readings && !first.readings);
        if (!alike || members[i].series->origin != members->series->origin ||
            !is_steady(gallery, &members[i]))
            return false;
    }
    return count == gallery->count;
}

/* A run keeps its colour from the main plot. */
static int colour_of(const struct gallery *gallery, const struct member *members, size_t line)
{
    return gallery->count == 1 ? (int)line : (int)(members[line].run - gallery->runs);
}

static void write_key(const struct gallery *gallery, struct svg *svg, const struct member *member, int colour)
{
    char class[LINE_CLASS_TEXT], words[MEMBER_TEXT];
    double y = svg->y + SVG_LINE / 2.0;
    svg_line(svg, chart_line_class(class, colour), SVG_MARGIN, y, SVG_MARGIN + LEGEND_SAMPLE, y);
    svg_paragraph(
        svg, SVG_MARGIN + LEGEND_SAMPLE + 6, "small",
        member_describe(member, gallery->count == 1 ? member->series->id : member->run->name, words));
}

static void write_plot(struct gallery *gallery, const struct member *members, size_t count)
{
    struct trace traces[PLOT_SERIES_RUNS];
    struct range range = RANGE_EMPTY;
    bool simulated = false;
    for (size_t i = 0; i < count; i++) {
        traces[i] = trace_of(gallery, &members[i]);
        range_include(&range, member_range(&members[i]).min);
        range_include(&range, member_range(&members[i]).max);
        simulated |= run_is_simulated(members[i].run);
    }

    char title[MEMBER_TEXT];
    const struct series *first = members->series;
    text_format(title, sizeof title, "%s%.*s%s%s", simulated ? "SIMULATED " : "", (int)members->name_length,
                first->id, first->unit[0] ? ", " : "", first->unit);
    struct buffer body = {0};
    struct svg svg = gallery->blank;
    svg.out = &body;
    struct chart chart =
        chart_open_fine(&svg, title, HEIGHT, range_is_empty(range) ? (struct range){0, 1} : range,
                        value_to_number(1, first->decimals));
    const struct run *run = members->run;
    if (run->summary.load_start_ms != TIME_UNKNOWN)
        chart_moment(&chart, "start", (double)(run->summary.load_start_ms - zero_ms(gallery, run)) / 1000);
    svg_time_axis(&svg, NULL);
    for (size_t i = 0; i < count; i++) {
        chart_trace(&chart, &traces[i], TRACK_OF_SERIES, 0, colour_of(gallery, members, i));
        write_key(gallery, &svg, &members[i], colour_of(gallery, members, i));
        trace_free(&traces[i]);
    }
    svg_begin_frame(&gallery->plots, &svg, title);
    buffer_text(&gallery->plots, ">\n");
    svg_end_frame(&gallery->plots, &body);
}

static void write_plots(struct gallery *gallery, const struct member *members, size_t count,
                        size_t most_lines)
{
    for (size_t at = 0; at < count; at += most_lines)
        write_plot(gallery, members + at, count - at < most_lines ? count - at : most_lines);
}

static void list_as_steady(struct gallery *gallery, const struct member *member)
{
    char words[MEMBER_TEXT];
    markup_between(&gallery->steady, "", member_describe(member, member->series->id, words), "<br>\n");
}

/* Steady instances stay out of the plot, where they would only flatten those that move. */
static void write_metric(struct gallery *gallery, struct member *members, size_t count)
{
    size_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_steady(gallery, &members[i]))
            list_as_steady(gallery, &members[i]);
        else
            members[moving++] = members[i];
    }
    write_plots(gallery, members, moving, SVG_COLOURS);
}

static void write_groups(struct gallery *gallery)
{
    size_t total;
    struct member *members = series_groups_list(gallery->runs, gallery->count, &total);
    for (size_t at = 0, end = 0; at < total; at = end) {
        while (end < total && series_groups_share(&members[at], &members[end]))
            end++;
        if (gallery->count == 1)
            write_metric(gallery, members + at, end - at);
        else if (steady_and_alike_in_every_run(gallery, members + at, end - at))
            list_as_steady(gallery, members + at);
        else
            write_plots(gallery, members + at, end - at, PLOT_SERIES_RUNS);
    }
    free(members);
}

void plot_write_series(struct buffer *out, const struct run *runs, size_t count)
{
    struct gallery gallery = {
        .runs = runs,
        .count = count < PLOT_SERIES_RUNS ? count : PLOT_SERIES_RUNS,
        .blank =
            {.id = "series", .width = WIDTH, .left = SCALE_ROOM, .right = WIDTH - SVG_MARGIN, .stretch = 1},
    };
    if (count == 1)
        svg_set_times_of(&gallery.blank, runs);
    else
        figure_align_loads(&gallery.blank, runs, gallery.count);
    write_groups(&gallery);

    if (gallery.count < count)
        buffer_format(out, "<p class=\"key\">These are the first %zu of the %zu runs.</p>\n", gallery.count,
                      count);
    if (gallery.plots.length) {
        buffer_format(out,
                      "<p class=\"key\">Time runs from %s. A pale band reaches the lowest and highest "
                      "readings.</p>\n<figure class=\"gallery\">\n",
                      count == 1 ? "the first sample" : "the load's start");
        buffer_add(out, gallery.plots.data, gallery.plots.length);
        buffer_text(out, "</figure>\n");
    }
    if (gallery.steady.length) {
        buffer_text(out, "<p>Without a change to plot:</p>\n<p class=\"key\" style=\"columns:22em\">\n");
        buffer_add(out, gallery.steady.data, gallery.steady.length);
        buffer_text(out, "</p>\n");
    }
    buffer_free(&gallery.plots);
    buffer_free(&gallery.steady);
}
