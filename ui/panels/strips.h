/* The strips of the graph: one for each quantity, above one another on the same time axis. */
#pragma once

#include "ui/pen.h"
#include "ui/time_axis.h"

struct graph {
    const struct watch *watch;
    struct time_axis times;
    int gutter; /* columns left of the plots, with the axis */
};

/* Each pen covers the gutter and the plot. */
void strip_track(struct pen *pen, const struct graph *graph, enum track track);
void strip_flags(struct pen *pen, const struct graph *graph, unsigned marks);

/* The time axis, with the starts of loads and the notes. In a box, it is written over the bottom edge. */
void strip_axis(struct pen *pen, const struct graph *graph, bool boxed);

/* Marks the starts of loads, and a replay's position, behind all the strips. */
void strip_markers(struct pen *pen, const struct graph *graph);
