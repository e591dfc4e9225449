/* Where everything goes: a pure function of the size, the view and how many lines each panel has. */
#pragma once

#include "ui/canvas.h"

enum view {
    VIEW_OVERVIEW,
    VIEW_CPU,
    VIEW_POWER,
    VIEW_STORAGE,
    VIEW_GPIO,
    VIEW_EVENTS,
    VIEW_PROCESSES,
    VIEW_COUNT
};

enum panel {
    PANEL_NONE,
    PANEL_GRAPH,
    PANEL_GLANCE,
    PANEL_CPU,
    PANEL_CLOCKS,
    PANEL_ACCELERATORS,
    PANEL_THROTTLING,
    PANEL_SENSORS,
    PANEL_POWER,
    PANEL_RAILS,
    PANEL_DEVICES,
    PANEL_USB,
    PANEL_PCIE,
    PANEL_DISKS,
    PANEL_DRIVE_HEALTH,
    PANEL_FILE_SYSTEMS,
    PANEL_NETWORK,
    PANEL_PIN_HEADER,
    PANEL_GPIO,
    PANEL_PROCESSES,
    PANEL_BUSIEST,
    PANEL_FINDINGS,
    PANEL_MORE_FINDINGS,
    PANEL_CHECKS,
    PANEL_EVENTS,
    PANEL_LATEST_EVENTS,
    PANEL_EARLIER_EVENTS,
    PANEL_RUN,
    PANEL_BOARD,
    PANEL_MORE,
    PANEL_COUNT,
};

enum frame { FRAME_NONE, FRAME_RULE, FRAME_BOX };

struct layout_request {
    int cols, rows;
    enum view view;
    bool line_art;     /* the terminal has it, so boxes are worth their room sooner */
    bool long_state;   /* the state needs two lines */
    bool progress;     /* of a test or a replay */
    bool checks;       /* of a test */
    bool sensorless;   /* there is no heat to show */
    bool powerless;    /* nor watts or volts */
    int clusters;      /* that have a graph each */
    int caution_lines; /* of the note on the cut-off */
    int scroll;
    int lines[PANEL_COUNT]; /* that each panel has to show; one with none is left out */
};

struct placement {
    enum panel panel;
    enum frame frame;
    struct rect outer;  /* with its frame; no height if there was no room */
    struct rect window; /* the part of the screen that it scrolls in */
    bool indented;      /* though it is narrow, since the screen is not */
};

/* A part with no room has no height. */
struct layout {
    struct rect title, state, readings, progress, checks, body, caution, keys;
    struct placement placements[PANEL_COUNT];
    int count;
    int max_scroll;
    bool lists_processes; /* as a part of its plan, and with the room to be worth scanning them for */
};

void layout_compute(struct layout *layout, const struct layout_request *request);

/* What the frame leaves, relative to `outer`. */
struct rect layout_inside(const struct placement *placement);

bool layout_has_graph(enum view view);
