/* What a frame is drawn from: the run, and what the user has chosen to see of it. */
#pragma once

#include "ui/dashboard.h"
#include "ui/layout.h"
#include "ui/watch.h"

enum { NOTE_SIZE = 200 };

/* Shown over any view. */
struct message {
    char text[TEXT_SIZE];
    enum tone tone;
};

/* Where the curves were drawn, and the times that they stood for. */
struct plot_place {
    struct rect area;
    int64_t from_ms;
    double point_ms;
    int points_a_cell;
};

/* How the user wants the list of processes. */
struct process_choice {
    enum process_order order;
    char filter[PROCESS_NAME_SIZE];
    bool typing; /* the filter */
    enum view came_from;
};

struct scene {
    const struct dashboard_options *options;
    struct watch *watch;

    enum view view;
    enum zoom zoom;
    bool in_past; /* the time cursor is out, at a sample that is kept */
    int64_t cursor_ms;
    int scroll, help_scroll;
    bool help, noting;
    char note[NOTE_SIZE];
    struct message message;
    struct process_choice processes;

    /* Left by the last frame. */
    int lines[VIEW_COUNT][PANEL_COUNT];
    int page_rows, header_rows;
    struct plot_place plot;
};
