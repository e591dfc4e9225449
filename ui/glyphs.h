/* The characters that we draw with, for each kind of terminal. */
#pragma once

#include <uchar.h>

#include "base/common.h"

struct glyphs {
    bool unicode;
    bool braille; /* two samples to a cell; otherwise one, drawn from `fill` or `line` */

    char32_t across, down, top_left, top_right, bottom_left, bottom_right;
    char32_t axis, axis_tick, axis_corner;
    char32_t meter_left, meter_right; /* 0 for none */
    char32_t meter_full, meter_empty;
    char32_t limit, marker, load_start, note, forecast, flag_clear, ellipsis, separator, dot;
    char32_t flag; /* 0 to use the letter of the cause */

    int steps;            /* of height in a cell of a graph */
    const char32_t *fill; /* `steps` of them, rising */
    const char32_t *line; /* likewise; NULL where graphs are always filled */
    const char32_t *ramp; /* RAMP_STEPS of them: a share in one cell */

    const char *branch, *more_above, *more_below;
};

enum { RAMP_STEPS = 8 };

extern const struct glyphs glyphs_ascii, glyphs_console, glyphs_braille;

/* `term` is the value of TERM. */
const struct glyphs *glyphs_for(const char *term, bool utf8);
