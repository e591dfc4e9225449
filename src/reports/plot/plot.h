/* The plots of one run, or of several laid over each other, as SVG. The runs must have courses. */
#pragma once

#include "page/page.h"
#include "reports/run.h"

/* A file of its own, with the verdict, notes and the board's facts. */
void plot_write_alone(struct buffer *out, const struct chart_options *options, const struct run *runs,
                      size_t count);

/* Opens a page of HTML that can hold the plots below. page_close_html() ends it. */
void plot_open_page(struct page *page, const char *title, const struct run *runs, size_t count);

/* The panels against time, and the bars of a comparison. They write nothing to a page that is not HTML. */
void plot_write_figure(struct page *page, const struct run *runs, size_t count);
void plot_write_bars(struct page *page, const struct run *runs, size_t count);

/* As many as there are kinds of line. */
enum { PLOT_SERIES_RUNS = 16 };

/* Every series of the first PLOT_SERIES_RUNS runs, as HTML. Their courses must hold series. */
void plot_write_series(struct buffer *out, const struct run *runs, size_t count);
