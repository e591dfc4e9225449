/* One quantity against time: a frame with a scale, and what is drawn in it. */
#pragma once

#include "reports/plot/svg.h"

struct chart {
    struct svg *svg;
    double top, bottom;
    struct range scale;
};

/* Draws the title, grid and scale, which is `range` widened a little, and moves down. */
struct chart chart_open(struct svg *svg, const char *title, double height, struct range range);

/* The same, where the scale may span less than 1. */
struct chart chart_open_fine(struct svg *svg, const char *title, double height, struct range range,
                             double least_span);

double chart_y(const struct chart *chart, double number);

/* A track less `offset`: its mean as a line, and the spread within each point as a band. Colours past the
 * last start again, dashed. */
void chart_trace(const struct chart *chart, const struct trace *trace, size_t track, double offset,
                 int colour);

/* A dashed level, unless it is NAN or off the scale, with its words at one end. */
void chart_limit(const struct chart *chart, double number, enum anchor anchor, const char *words);

/* An upright line through the panel. */
void chart_moment(const struct chart *chart, const char *class, double seconds);

/* The class of a colour's line. */
enum { LINE_CLASS_TEXT = 24 };
char *chart_line_class(char out[LINE_CLASS_TEXT], int colour);
