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

struct scene {
    const struct dashboard_options *options;
    struct watch *watch;

    enum view view;
    enum zoom zoom;
    int scroll, help_scroll;
    bool help, noting;
    char note[NOTE_SIZE];
    struct message message;

    /* Left by the last frame. */
    int lines[VIEW_COUNT][PANEL_COUNT];
    int page_rows, header_rows;
};
