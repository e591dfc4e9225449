/* The strips of the graph: one for each quantity, above one another on the same time axis. */
#pragma once

#include "ui/pen.h"
#include "ui/time_axis.h"

struct graph {
    const struct watch *watch;
    struct time_axis times;
    int gutter; /* columns left of the plots, with the axis */
    int cursor; /* the point that the time cursor is on, or -1 */
    int64_t cursor_ms;
    const struct model *shown; /* of the present, or at the cursor */
};

/* What one strip draws. */
struct curve {
    const char *id;
    struct time_axis times;
    enum track track;
    bool owns_points;
    struct spread extent; /* NAN without readings */
};

struct curve curve_read(const struct graph *graph, enum zoom zoom, const char *id);
void curve_free(struct curve *curve);

/* Each pen covers the gutter and the plot. */
void strip_curve(struct pen *pen, const struct graph *graph, const struct curve *curve);
void strip_flags(struct pen *pen, const struct graph *graph, unsigned marks);

/* The time axis, with the starts of loads and the notes. In a box, it is written over the bottom edge. */
void strip_axis(struct pen *pen, const struct graph *graph, bool boxed);

/* Marks the starts of loads, behind all the strips, and a replay's position or the cursor over them. */
void strip_markers(struct pen *pen, const struct graph *graph);
