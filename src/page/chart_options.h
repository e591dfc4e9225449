/* How the user wants the charts of a page to look. All zero gives the defaults. */
#pragma once

#include "base/common.h"

enum chart_panel {
    CHART_TEMP,
    CHART_CLOCK,
    CHART_POWER,
    CHART_VOLTAGE,
    CHART_FAN,
    CHART_LOAD,
    CHART_DISK,
    CHART_PANEL_COUNT
};

enum chart_theme { CHART_THEME_OF_READER, CHART_THEME_LIGHT, CHART_THEME_DARK };

struct chart_options {
    const char *title; /* borrowed; NULL for the run's own */
    unsigned chosen;   /* a bit for each chart_panel; 0 for all that have something to show */
    int width, height; /* in pixels; either may be 0 */
    enum chart_theme theme;
};

/* The options as typed, each NULL if it was not given. */
struct chart_wishes {
    const char *title, *panels, *size, *theme;
};

int chart_options_read(struct chart_options *options, const struct chart_wishes *wishes, struct error *error);

static inline bool chart_shows(const struct chart_options *options, enum chart_panel panel)
{
    return !options->chosen || options->chosen >> panel & 1;
}

/* The opening of the CSS block that holds the dark colours. Paper is always light. */
const char *chart_dark_block(enum chart_theme theme);
