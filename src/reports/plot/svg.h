/* An SVG that is filled from the top down, in pixels: its words, legends and time axis. */
#pragma once

#include "base/buffer.h"
#include "page/chart_options.h"
#include "reports/plot/trace.h"
#include "reports/run.h"

enum { SVG_MARGIN = 14, SVG_LINE = 17, SVG_COLOURS = 8 };

struct svg {
    struct buffer *out;
    const char *id; /* starts the ids within it, since a page holds two */
    const struct chart_options *options;
    double width;
    double left, right; /* of the panels */
    double y;           /* where the next thing goes */
    double legend_x;    /* where the next entry of a legend goes; 0 outside one */
    double from_s, to_s;
    const struct run *dated;   /* the run whose times of day the axis shows, from its first sample; or NULL */
    double stretch;            /* of every panel's height */
    double panels_height;      /* of those drawn so far */
    double panels_top, axis_y; /* 0 until there is a panel, or a time axis */
};

enum anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

/* The opening tag without its ">", once all is drawn and the height is known. `label` is for screen readers.
 */
void svg_begin_frame(struct buffer *out, const struct svg *svg, const char *label);

/* Adds to that tag what the page's script needs to save it under a file's `name`. */
void svg_offer_saving(struct buffer *out, const struct svg *svg, const char *name);

/* Writes what was drawn and the closing tag, and frees `body`. */
void svg_end_frame(struct buffer *out, struct buffer *body);

/* Groups tell the page's script what to do with their shapes. A zoom stretches those that are timed, and
 * moves those that are pinned to a time. A run's can be hidden, by a click on its entry in the legend. */
void svg_open_timed(struct svg *svg);
void svg_open_pinned(struct svg *svg, double seconds);
void svg_open_run(struct svg *svg, size_t run, bool is_entry);
void svg_close_group(struct svg *svg);

/* Classes are those of style.c. */
void svg_text(struct svg *svg, double x, double y, const char *class, enum anchor anchor, const char *text);
void svg_line(struct svg *svg, const char *class, double x1, double y1, double x2, double y2);
void svg_box(struct svg *svg, const char *class, double x, double y, double width, double height);

/* Text on a patch of background, kept within the panels' width. */
void svg_label(struct svg *svg, double x, double y, enum anchor anchor, const char *text);

/* A number in a disc: of a run in its colour, or of a note if `colour` is negative. */
void svg_badge(struct svg *svg, double x, double y, size_t number, int colour);

/* Wraps text to the SVG's width from `x` on, and moves down. A title is larger. */
void svg_paragraph(struct svg *svg, double x, const char *class, const char *text);
void svg_title(struct svg *svg, const char *text, bool simulated);

/* Writes the words of an entry, and returns the x of its sample, which the caller draws at svg->y. */
enum { LEGEND_SAMPLE = 22 };
double svg_legend_entry(struct svg *svg, const char *text);
void svg_legend_end(struct svg *svg);

void svg_set_times(struct svg *svg, double from_s, double to_s);
void svg_set_times_of(struct svg *svg, const struct run *run);
double svg_x(const struct svg *svg, double seconds);
double svg_seconds_per_pixel(const struct svg *svg);
void svg_time_grid(struct svg *svg, double top, double bottom);
void svg_time_axis(struct svg *svg, const char *title); /* `title` may be NULL */
