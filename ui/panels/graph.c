/* The graph: how its rows are shared among the strips that a view has. */
#include <math.h>

#include "base/text.h"
#include "ui/graph_plan.h"
#include "ui/panels/panels.h"
#include "ui/panels/plot.h"
#include "ui/panels/strips.h"

enum { WIDE_GUTTER = 11, NARROW_GUTTER = 8, WIDE_FROM_COLS = 44, GAPS_FROM_ROWS = 20 };

/* A strip with nothing to show keeps one row, to say so. */
static void share_rows(int heights[MAX_STRIPS], const struct graph_plan *plan, const struct curve *curves,
                       int rows)
{
    const struct planned_strip *strips = plan->strips;
    bool grows[MAX_STRIPS] = {false}, any_grows = false;
    int used = 0;
    for (int i = 0; i < plan->count; i++) {
        bool empty = isnan(curves[i].extent.max);
        heights[i] = used < rows && (rows >= strips[i].from_rows || (!empty && !any_grows)) &&
                     !(empty && strips[i].optional);
        grows[i] = heights[i] && !empty;
        any_grows |= grows[i];
        used += heights[i];
    }
    for (; used < rows; used++) {
        int neediest = -1;
        for (int i = 0; i < plan->count; i++)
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

/* Without sensors, rows that could only say "unknown" go to the curves. Line 2 says it already. */
static int count_flag_rows(const struct graph *graph, int rows)
{
    unsigned marks = 0;
    for (int i = 0; i < graph->times.count; i++)
        marks |= graph->times.points[i].marks;
    if (watch_lacks_sensors(graph->watch) && !(marks & ~(unsigned)MARK_LOADED))
        return 0;
    return rows >= 9 ? 2 : rows >= 4;
}

static void draw_strips(struct pen *pen, const struct graph *graph, const struct graph_plan *plan,
                        enum zoom zoom)
{
    int flag_rows = count_flag_rows(graph, pen->area.height);
    int heights[MAX_STRIPS] = {0}, gap = pen->area.height >= GAPS_FROM_ROWS;
    struct curve curves[MAX_STRIPS];
    for (int i = 0; i < plan->count; i++)
        curves[i] = curve_read(graph, zoom, plan->strips[i].id);
    share_rows(heights, plan, curves, pen->area.height - flag_rows);
    for (int i = 0; i < plan->count; i++) {
        if (i > 0 && heights[i] > 3 && gap) {
            pen_put(pen, graph->gutter - 1, pen->y++, pen->glyphs->axis, STYLE_BORDER);
            heights[i]--;
        }
        struct pen strip = next_strip(pen, heights[i]);
        if (heights[i])
            strip_curve(&strip, graph, &curves[i]);
        curve_free(&curves[i]);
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

/* A cursor that has gone off the left edge is followed with a longer span. */
static enum zoom lay_axis(struct graph *graph, const struct scene *scene, int points)
{
    for (enum zoom zoom = scene->zoom;; zoom++) {
        time_axis_init(&graph->times, scene->watch, scene->options->whole_run, zoom, points);
        graph->cursor = scene->in_past ? time_axis_point_at(&graph->times, scene->cursor_ms) : -1;
        if (!scene->in_past || graph->cursor >= 0 || zoom == ZOOM_WHOLE)
            return zoom;
        time_axis_free(&graph->times);
    }
}

void panel_graph(struct pen *outer, struct scene *scene, const struct placement *placement)
{
    bool boxed = placement->frame == FRAME_BOX;
    struct graph_plan plan = graph_plan_for(scene->watch, scene->view);
    struct rect inside = layout_inside(placement);
    inside.height -= !boxed && inside.height > 1;
    if (boxed)
        write_title(outer, plan.title);

    struct graph graph = {scene->watch, .cursor_ms = scene->cursor_ms, .shown = scene->shown->model,
                          .gutter = inside.width >= WIDE_FROM_COLS ? WIDE_GUTTER : NARROW_GUTTER};
    int per_cell = plot_points_a_cell(outer->glyphs), points = (inside.width - graph.gutter) * per_cell;
    if (points < 1 || inside.height < 1 || !scene->watch->tracks[0])
        return;
    enum zoom zoom = lay_axis(&graph, scene, points);

    struct pen pen = pen_within(outer, inside);
    scene->plot = (struct plot_place){
        {pen.area.x + graph.gutter, pen.area.y, inside.width - graph.gutter, inside.height + 1},
        graph.times.from_ms,
        graph.times.point_ms,
        per_cell};
    draw_strips(&pen, &graph, &plan, zoom);
    pen = pen_within(outer, (struct rect){inside.x, inside.y + inside.height, inside.width, 1});
    strip_axis(&pen, &graph, boxed);
    if (boxed)
        write_span(outer, &graph.times);
    time_axis_free(&graph.times);
}
