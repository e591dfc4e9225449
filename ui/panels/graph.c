/* The graph: which strips a view has, and how its rows are shared among them. */
#include <math.h>

#include "base/text.h"
#include "ui/panels/panels.h"
#include "ui/panels/plot.h"
#include "ui/panels/strips.h"

enum { MAX_STRIPS = 4, WIDE_GUTTER = 11, NARROW_GUTTER = 8, WIDE_FROM_COLS = 56, GAPS_FROM_ROWS = 20 };

struct strip {
    enum track track;
    int weight;    /* its share of the rows; 0 ends the list */
    int from_rows; /* the height of the graph from which it is shown */
};

static const struct {
    const char *title;
    struct strip strips[MAX_STRIPS + 1];
} plans[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = {"Heat and speed",
                       {{TRACK_TEMP, 10, 0}, {TRACK_CLOCK, 5, 3}, {TRACK_WATTS, 4, 16}, {TRACK_LOAD, 3, 6}}},
    [VIEW_CPU] = {"CPU and thermal", {{TRACK_TEMP, 7, 0}, {TRACK_CLOCK, 4, 3}, {TRACK_LOAD, 2, 5}}},
    [VIEW_POWER] = {"Power and USB", {{TRACK_WATTS, 7, 0}, {TRACK_CLOCK, 3, 4}, {TRACK_LOAD, 2, 6}}},
    [VIEW_STORAGE] = {"PCIe and storage",
                      {{TRACK_DISK_READ, 3, 0}, {TRACK_DISK_WRITE, 2, 2}, {TRACK_LOAD, 1, 12}}},
};

/* A strip with nothing to show keeps one row, to say so. */
static void share_rows(int heights[MAX_STRIPS], const struct strip *strips, const struct graph *graph,
                       int rows)
{
    bool grows[MAX_STRIPS] = {false}, any_grows = false;
    int used = 0;
    for (int i = 0; strips[i].weight; i++) {
        bool empty = isnan(time_axis_extent(&graph->times, strips[i].track).max);
        bool optional = i > 0 && strips[i].track == TRACK_WATTS;
        heights[i] =
            used < rows && (rows >= strips[i].from_rows || (!empty && !any_grows)) && !(empty && optional);
        grows[i] = heights[i] && !empty;
        any_grows |= grows[i];
        used += heights[i];
    }
    for (; used < rows; used++) {
        int neediest = -1;
        for (int i = 0; strips[i].weight; i++)
            if (grows[i] && (neediest < 0 || (2 * heights[i] + 1) * strips[neediest].weight <
                                                 (2 * heights[neediest] + 1) * strips[i].weight))
                neediest = i;
        heights[int_max(neediest, 0)]++;
    }
}

static struct pen next_strip(struct pen *pen, int rows)
{
    struct pen strip = pen_within(pen, (struct rect){0, pen->y, pen->area.width, rows});
    pen->y += rows;
    return strip;
}

static void draw_strips(struct pen *pen, const struct graph *graph, const struct strip *strips)
{
    int flag_rows = pen->area.height >= 9 ? 2 : pen->area.height >= 4;
    int heights[MAX_STRIPS] = {0}, gap = pen->area.height >= GAPS_FROM_ROWS;
    share_rows(heights, strips, graph, pen->area.height - flag_rows);
    for (int i = 0; strips[i].weight; i++) {
        if (i > 0 && heights[i] > 2 && gap) {
            pen_put(pen, graph->gutter - 1, pen->y++, pen->glyphs->axis, STYLE_BORDER);
            heights[i]--;
        }
        struct pen strip = next_strip(pen, heights[i]);
        if (heights[i])
            strip_track(&strip, graph, strips[i].track);
    }
    strip_markers(pen, graph);
    for (int row = 0; row < flag_rows; row++) {
        struct pen strip = next_strip(pen, 1);
        unsigned heat = row == 0 ? MARK_HEAT | MARK_SLOWED : 0;
        strip_flags(&strip, graph, heat | (row == flag_rows - 1 ? MARK_UNDERVOLTAGE : 0));
    }
}

static void write_span(struct pen *outer, const struct time_axis *times)
{
    char span[DURATION_TEXT], text[FIELD_TEXT];
    duration_words(span, times->count * times->point_ms / 1000);
    text_format(text, sizeof text, " %s%s ", times->whole ? "whole run, " : "", span);
    outer->x = outer->area.width - 2 - pen_measure(outer, text);
    pen_text(outer, STYLE_LABEL, text);
}

void panel_graph(struct pen *outer, const struct scene *scene, const struct placement *placement)
{
    bool boxed = placement->frame == FRAME_BOX;
    struct rect inside = layout_inside(placement);
    inside.height -= !boxed && inside.height > 1;
    if (boxed)
        write_title(outer, plans[scene->view].title);

    struct graph graph = {scene->watch,
                          .gutter = inside.width >= WIDE_FROM_COLS ? WIDE_GUTTER : NARROW_GUTTER};
    int points = (inside.width - graph.gutter) * plot_points_a_cell(outer->glyphs);
    if (points < 1 || inside.height < 1 || !scene->watch->tracks[0])
        return;
    time_axis_init(&graph.times, scene->watch, scene->options->whole_run, scene->zoom, points);

    struct pen pen = pen_within(outer, inside);
    draw_strips(&pen, &graph, plans[scene->view].strips);
    pen = pen_within(outer, (struct rect){inside.x, inside.y + inside.height, inside.width, 1});
    strip_axis(&pen, &graph, boxed);
    if (boxed)
        write_span(outer, &graph.times);
    time_axis_free(&graph.times);
}
