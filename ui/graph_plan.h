/* Which graphs a view has on this board, and what share of the rows each should get. */
#pragma once

#include "ui/layout.h"
#include "ui/watch.h"

enum { MAX_STRIPS = 12 };

struct planned_strip {
    const char *id;
    int weight;    /* its share of the rows */
    int from_rows; /* the height of the graph from which it is shown */
    bool optional; /* left out while it has no readings; others keep a row to say so */
};

struct graph_plan {
    const char *title;
    struct planned_strip strips[MAX_STRIPS];
    int count;
};

/* The ids last until the watch takes another record. */
struct graph_plan graph_plan_for(const struct watch *watch, enum view view);
