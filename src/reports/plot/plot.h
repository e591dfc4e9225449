/* The plot of one run, or of several laid over each other, as SVG. The runs must have courses. */
#pragma once

#include "base/buffer.h"
#include "reports/run.h"

enum plot_use {
    PLOT_ALONE,  /* a file of its own: with its style, the verdict, notes and the board's facts */
    PLOT_WIDE,   /* within a page, which must hold plot_write_style() */
    PLOT_NARROW, /* likewise, laid out for a phone */
};

void plot_write(struct buffer *out, const struct run *runs, size_t count, enum plot_use use);

/* As many as there are kinds of line. */
enum { PLOT_SERIES_RUNS = 16 };

/* Every series of the first PLOT_SERIES_RUNS runs, as HTML for such a page. Their courses must hold series.
 */
void plot_write_series(struct buffer *out, const struct run *runs, size_t count);

/* CSS for light and dark. */
void plot_write_style(struct buffer *out);
