/* How plots look. No CSS variables: programs that turn an SVG into a picture do not all know them. */
#include "reports/plot/style.h"

#include "reports/plot/svg.h"

struct palette {
    const char *paper, *ink, *quiet, *grid, *axis, *loaded, *heat, *volt, *slow;
    const char
        *lines[SVG_COLOURS]; /* the first ones are the easiest to tell apart without full colour vision */
};

static const struct palette light = {
    "#fff",    "#1c2128",
    "#57606a", "#e7eaee",
    "#9aa3ad", "#dde1e6",
    "#d1242f", "#8250df",
    "#57606a", {"#d55e00", "#0072b2", "#00875f", "#b3508a", "#9a7500", "#444c56", "#2b9bb5", "#6f4bc2"},
};

static const struct palette dark = {
    "#14181d", "#e6edf3",
    "#9ba6b2", "#272d35",
    "#616b77", "#363e48",
    "#ff7b72", "#c297ff",
    "#b1bac4", {"#ff9a4d", "#58b2f0", "#3ecf9e", "#ee8fc4", "#e3c44a", "#c5ced8", "#7de0ee", "#b69cff"},
};

static const char shapes[] =
    ".plot{font-family:system-ui,'Segoe UI',Helvetica,Arial,sans-serif;font-size:12px}\n"
    ".plot .title{font-size:17px;font-weight:700}.plot .strong{font-weight:700}.plot .small{font-size:11px}\n"
    ".plot .badge{font-size:10px;font-weight:700}\n"
    ".plot .grid,.plot .axis,.plot .limit,.plot .start,.plot .pin,.plot .curve,.plot .stamp{fill:none}\n"
    ".plot .curve{stroke-width:1.8;stroke-linejoin:round;stroke-linecap:round}\n"
    ".plot .dashed{stroke-dasharray:5 4}.plot .limit{stroke-dasharray:6 4}.plot .pin{stroke-dasharray:1 3}\n"
    ".plot .band{opacity:.22}.plot .patch{opacity:.8}.plot .tint{fill-opacity:.16;stroke-opacity:0}\n"
    ".plot .faint{fill-opacity:.38;stroke-opacity:.3}.plot .firm{stroke-opacity:.8}\n"
    ".plot .marker{fill-opacity:.12;stroke-opacity:.4;pointer-events:none}.plot .failed{opacity:.45}\n";

static void write_cause(struct buffer *out, const char *class, const char *colour)
{
    buffer_format(out, ".plot .%s{fill:%s;stroke:%s}.plot .%s-edge{stroke:%s}\n", class, colour, colour,
                  class, colour);
}

static void write_colours(struct buffer *out, const struct palette *palette)
{
    buffer_format(out, ".plot .paper,.plot .patch,.plot .badge{fill:%s}\n", palette->paper);
    buffer_format(out,
                  ".plot .title,.plot .strong,.plot .plain,.plot .note,.plot .marker{fill:%s}"
                  ".plot .stamp,.plot .marker{stroke:%s}\n",
                  palette->ink, palette->ink);
    buffer_format(out, ".plot .quiet,.plot .small{fill:%s}.plot .limit,.plot .start,.plot .pin{stroke:%s}\n",
                  palette->quiet, palette->quiet);
    buffer_format(out, ".plot .grid{stroke:%s}.plot .axis{stroke:%s}.plot .loaded{fill:%s}\n", palette->grid,
                  palette->axis, palette->loaded);
    write_cause(out, "heat", palette->heat);
    write_cause(out, "volt", palette->volt);
    write_cause(out, "slow", palette->slow);
    for (int i = 0; i < SVG_COLOURS; i++)
        buffer_format(out, ".plot .line%d{stroke:%s}.plot .fill%d{fill:%s}\n", i, palette->lines[i], i,
                      palette->lines[i]);
}

void style_write(struct buffer *out, enum chart_theme theme, bool alone)
{
    /* Nor do those programs all know media queries. */
    bool fixed = alone && theme != CHART_THEME_OF_READER;
    buffer_text(out, shapes);
    write_colours(out, fixed && theme == CHART_THEME_DARK ? &dark : &light);
    if (fixed)
        return;
    buffer_text(out, chart_dark_block(theme));
    write_colours(out, &dark);
    buffer_text(out, "}\n");
}
