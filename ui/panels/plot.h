/* Draws a row of numbers as a curve, in whatever characters the terminal has. */
#pragma once

#include "ui/pen.h"

enum { ROOMY_ROWS = 7 };

struct plot {
    struct pen pen;
    double low, high; /* at the bottom and top edges */
    enum gradient gradient;
    double limit_c; /* of a temperature, which is coloured by its distance; otherwise NAN */
    bool filled;    /* even where curves are lines */
};

static inline int plot_points_a_cell(const struct glyphs *glyphs)
{
    return glyphs->braille ? 2 : 1;
}

/* The row that a value falls in, counted from the top. */
int plot_row_of(const struct plot *plot, double value);

/* These take plot_points_a_cell() values for the column `x`. NAN draws nothing. */
void plot_column(const struct plot *plot, int x, const double values[]);
void plot_forecast(const struct plot *plot, int x, const double values[]);

/* A dashed line: behind a curve that is a line, and through one that is filled. */
void plot_limit(const struct plot *plot, double value, enum style style);
