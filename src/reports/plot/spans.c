#include "reports/plot/spans.h"

#include <math.h>

#include "base/text.h"

enum { LANE_HEIGHT = 12, LANE_WORDS = 25, NARROWEST_SPAN = 2 };

static const struct cause_look {
    enum mark mark;
    int bulge; /* how far it stands out of a lane, which tells a span too narrow for its pattern */
    const char *class, *strokes, *words;
} looks[] = {
    {MARK_HEAT, 0, "heat", "M-1 1l2-2M0 8l8-8M7 9l2-2", "throttled by heat"},
    {MARK_UNDERVOLTAGE, 3, "volt", "M-1 7l2 2M0 0l8 8M7-1l2 2", "under-voltage"},
    {MARK_SLOWED, -3, "slow", "M0 2h3M4 6h3", "slowed, cause unknown"},
};

void spans_define_patterns(struct svg *svg)
{
    buffer_text(svg->out, "<defs>\n");
    for (const struct cause_look *look = looks; look < looks + COUNT_OF(looks); look++)
        buffer_format(
            svg->out,
            "<pattern id=\"%s-%s\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\">"
            "<rect class=\"%s tint\" width=\"8\" height=\"8\"/><path class=\"%s\" d=\"%s\"/></pattern>\n",
            svg->id, look->class, look->class, look->class, look->strokes);
    buffer_text(svg->out, "</defs>\n");
}

static void open_pattern(struct svg *svg, const struct cause_look *look, const char *weight)
{
    buffer_format(svg->out, "<path class=\"%s-edge %s\" fill=\"url(#%s-%s)\" d=\"", look->class, weight,
                  svg->id, look->class);
}

static void add_box(struct svg *svg, struct range x, double top, double height)
{
    if (!range_is_empty(x))
        buffer_format(svg->out, "M%.1f %.1fH%.1fv%.0fH%.1fz", x.low, top, x.high, height, x.low);
}

/* Finishes a path with a box for each span. Spans too close to tell apart become one. */
static void add_spans(struct svg *svg, const struct trace *trace, enum mark mark, double top, double height)
{
    struct range span = RANGE_EMPTY;
    for (const struct point *point = trace->points; point < trace->points + trace->count; point++) {
        if (!(point->bucket.marks & mark))
            continue;
        double x = fmin(svg_x(svg, point->at_s), svg->right - NARROWEST_SPAN);
        if (x > span.high + 1) {
            add_box(svg, span, top, height);
            span = (struct range){x, x + NARROWEST_SPAN};
        }
        range_include(&span, svg_x(svg, point->until_s));
        range_include(&span, x + 1);
    }
    add_box(svg, span, top, height);
    buffer_text(svg->out, "\"/>\n");
}

static void add_causes(struct svg *svg, const struct trace *trace, bool in_lane, double top, double height)
{
    for (const struct cause_look *look = looks; look < looks + COUNT_OF(looks); look++) {
        int bulge = in_lane ? look->bulge : 0;
        if (trace->marks & look->mark) {
            open_pattern(svg, look, in_lane ? "firm" : "faint");
            add_spans(svg, trace, look->mark, top - bulge, height + 2 * bulge);
        }
    }
}

void spans_legend(struct svg *svg, unsigned marks, bool inferred)
{
    if (marks & MARK_LOADED) {
        double x = svg_legend_entry(svg, "under load");
        svg_box(svg, "loaded", x, svg->y - LANE_HEIGHT / 2.0, LEGEND_SAMPLE, LANE_HEIGHT);
    }
    for (const struct cause_look *look = looks; look < looks + COUNT_OF(looks); look++) {
        if (!(marks & look->mark))
            continue;
        char words[ID_SIZE];
        text_format(words, sizeof words, "%s%s", look->words,
                    inferred && look->mark == MARK_HEAT ? " (inferred from the clock)" : "");
        double x = svg_legend_entry(svg, words);
        open_pattern(svg, look, "firm");
        add_box(svg, (struct range){x, x + LEGEND_SAMPLE}, svg->y - LANE_HEIGHT / 2.0 - look->bulge,
                LANE_HEIGHT + 2 * look->bulge);
        buffer_text(svg->out, "\"/>\n");
    }
}

void spans_shade(const struct chart *chart, const struct trace *trace)
{
    svg_open_timed(chart->svg);
    add_causes(chart->svg, trace, false, chart->top, chart->bottom - chart->top);
    svg_close_group(chart->svg);
}

void spans_lane(struct svg *svg, const struct trace *trace, double indent, const char *words)
{
    svg->y += LANE_WORDS - SVG_LINE;
    svg_paragraph(svg, svg->left + indent, "plain", words);
    double top = svg->y + 4;
    svg->y = top + LANE_HEIGHT;
    svg_line(svg, "axis", svg->left, svg->y, svg->right, svg->y);
    svg->panels_top = svg->panels_top ? svg->panels_top : top;
    svg_open_timed(svg);
    if (trace->marks & MARK_LOADED) {
        buffer_text(svg->out, "<path class=\"loaded\" d=\"");
        add_spans(svg, trace, MARK_LOADED, top, LANE_HEIGHT);
    }
    add_causes(svg, trace, true, top, LANE_HEIGHT);
    svg_close_group(svg);
}
