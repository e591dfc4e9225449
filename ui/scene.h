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

enum menu_kind { MENU_NONE, MENU_SETTINGS, MENU_TESTS };

struct menu {
    enum menu_kind kind;
    int row, top;
    struct rect box, list; /* left by the last frame */
};

/* A place where a click stands for a key. */
struct spot {
    struct rect area;
    int key;
};

enum { MAX_SPOTS = 64 };

struct scene {
    const struct dashboard_options *options;
    struct watch *watch;

    enum view view;
    enum zoom zoom;
    bool in_past; /* the time cursor is out, at a sample that is kept */
    int64_t cursor_ms;
    int scroll, help_scroll;
    bool help, noting;
    char note[NOTE_SIZE]; /* being typed; in a replay, the time to go to */
    struct message message;
    int offered_key; /* a load's, which was clicked: Enter presses it while the message is up */
    struct menu menu;
    bool mouse;
    const char *theme_name;
    const struct test_choice *chosen_test;
    struct process_choice processes;

    /* Left by the last frame. */
    int lines[VIEW_COUNT][PANEL_COUNT];
    int page_rows, header_rows;
    struct plot_place plot;
    struct spot spots[MAX_SPOTS];
    int spot_count;
    bool lists_processes;      /* they are scanned at every sample */
    struct rect findings_area; /* the inside of that panel */

    const struct watch *shown; /* while a frame is drawn: `watch`, or what it was at the cursor */
};
