#include "reports/plot/plot.h"

#include "base/text.h"
#include "reports/plot/figures.h"
#include "reports/plot/readout.h"
#include "reports/plot/style.h"

enum { WIDE = 900, NARROW = 400, SCALE_ROOM = 50 };

enum use {
    USE_ALONE,  /* a file of its own: with its style, the verdict, notes and the board's facts */
    USE_WIDE,   /* within a page */
    USE_NARROW, /* likewise, laid out for a phone */
};

static struct svg draw(struct buffer *body, const struct chart_options *options, const struct run *runs,
                       size_t count, enum use use, double stretch)
{
    double width = use == USE_NARROW ? NARROW : options->width ? options->width : WIDE;
    struct svg svg = {.out = body,
                      .id = use == USE_NARROW ? "narrow" : "wide",
                      .options = options,
                      .width = width,
                      .left = SCALE_ROOM,
                      .right = width - SVG_MARGIN,
                      .y = SVG_MARGIN / 2.0,
                      .stretch = stretch};
    buffer_clear(body);
    spans_define_patterns(&svg);
    if (count == 1)
        figure_run(&svg, runs, use == USE_ALONE);
    else
        figure_comparison(&svg, runs, count, use == USE_ALONE);
    return svg;
}

/* The words keep their size, so the panels take up the difference, as far as they stay legible. */
static struct svg draw_to_height(struct buffer *body, const struct chart_options *options,
                                 const struct run *runs, size_t count, enum use use)
{
    const double least_stretch = 0.4;
    struct svg svg = draw(body, options, runs, count, use, 1);
    if (!options->height || use == USE_NARROW)
        return svg;
    double wanted_y = options->height - SVG_MARGIN / 2.0;
    if (svg.panels_height > 0)
        svg = draw(body, options, runs, count, use,
                   fmax(least_stretch, 1 + (wanted_y - 1 - svg.y) / svg.panels_height));
    svg.y = fmax(svg.y, wanted_y);
    return svg;
}

/* What the page's script needs to know. */
static void describe_axis(struct buffer *out, const struct svg *svg, const struct run *runs, size_t count)
{
    if (!svg->axis_y)
        return;
    buffer_format(out, " data-axis=\"%g %g %.1f %.1f %.3f %.3f\"", svg->left, svg->right, svg->panels_top,
                  svg->axis_y, svg->from_s, svg->to_s);
    const struct begin *begin = &runs->model->begin;
    if (count == 1 && figure_is_dated(runs))
        buffer_format(out, " data-start=\"%.3f\"",
                      (double)(begin->wall_ms + runs->summary.first_ms) / 1000 + begin->utc_offset_s);
}

static struct svg write_plot(struct buffer *out, const struct chart_options *options, const struct run *runs,
                             size_t count, enum use use)
{
    char verdict[VERDICT_TEXT], label[VERDICT_TEXT + 16];
    struct buffer body = {0};
    struct svg svg = draw_to_height(&body, options, runs, count, use);
    text_format(label, sizeof label, "%s%s", runs_include_simulated(runs, count) ? "SIMULATED " : "",
                count == 1 ? figure_verdict(runs, runs->name, verdict)
                           : "Runs compared from the load's start");
    svg_begin_frame(out, &svg, label);
    if (use == USE_ALONE) {
        buffer_text(out, ">\n<style>\n");
        style_write(out, options->theme, true);
        buffer_text(out, "</style>\n");
    } else {
        describe_axis(out, &svg, runs, count);
        svg_offer_saving(out, &svg, options->title ? options->title : count == 1 ? runs->name : "comparison");
        buffer_text(out, ">\n");
    }
    svg_end_frame(out, &body);
    return svg;
}

void plot_write_alone(struct buffer *out, const struct chart_options *options, const struct run *runs,
                      size_t count)
{
    write_plot(out, options, runs, count, USE_ALONE);
}

void plot_open_page(struct page *page, const char *title, const struct run *runs, size_t count)
{
    struct buffer style = {0};
    style_write(&style, page->charts.theme, false);
    page_open_html(page, title, runs_include_simulated(runs, count), style.data);
    buffer_free(&style);
}

/* A wide plot shrunk to a phone cannot be read, so the page holds one for each. */
void plot_write_figure(struct page *page, const struct run *runs, size_t count)
{
    if (page->format != &page_html)
        return;
    buffer_text(page->out, "<figure class=\"chart\">\n");
    struct svg wide = write_plot(page->out, &page->charts, runs, count, USE_WIDE);
    write_plot(page->out, &page->charts, runs, count, USE_NARROW);
    readout_write(page->out, runs, count, wide.from_s, figure_finest_s(&wide, count));
    buffer_text(page->out, "</figure>\n");
}
