#include "ui/panels/plot.h"

#include <math.h>

enum { BRAILLE = 0x2800 };

/* The lowest N dots of the left and right halves of a braille cell. */
static const unsigned braille_dots[2][5] = {{0, 0x40, 0x44, 0x46, 0x47}, {0, 0x80, 0xa0, 0xb0, 0xb8}};

/* The top row of dots stays dark, to part a full strip from the one above. */
static int full_height(const struct plot *plot)
{
    return plot->pen.area.height * plot->pen.glyphs->steps - plot->pen.glyphs->braille;
}

/* In steps from the bottom edge. Any reading has at least one, so that zero differs from missing. */
static int height_of(const struct plot *plot, double value)
{
    if (isnan(value))
        return 0;
    int steps = full_height(plot);
    return int_min((int)(share_clamped((value - plot->low) / (plot->high - plot->low)) * steps) + 1, steps);
}

static int row_of_height(const struct plot *plot, int height)
{
    return plot->pen.area.height - 1 - (height - 1) / plot->pen.glyphs->steps;
}

int plot_row_of(const struct plot *plot, double value)
{
    return row_of_height(plot, height_of(plot, value));
}

/* A cell takes the colour of the highest value that it covers. */
static enum style style_at(const struct plot *plot, int height)
{
    double share = (double)height / full_height(plot);
    if (isnan(plot->limit_c))
        return style_of_share(plot->gradient, share);
    return style_of_temperature(plot->low + share * (plot->high - plot->low), plot->limit_c);
}

void plot_column(const struct plot *plot, int x, const double values[])
{
    const struct glyphs *glyphs = plot->pen.glyphs;
    int steps = glyphs->steps, left = height_of(plot, values[0]);
    int right = glyphs->braille ? height_of(plot, values[1]) : 0, top = int_max(left, right);
    if (glyphs->line && !plot->filled) {
        if (left)
            pen_put(&plot->pen, x, row_of_height(plot, left), glyphs->line[(left - 1) % steps],
                    style_at(plot, left));
        return;
    }
    for (int below = 0, y = plot->pen.area.height - 1; below < top; below += steps, y--) {
        int in_left = int_clamped(left - below, 0, steps), in_right = int_clamped(right - below, 0, steps);
        char32_t glyph = glyphs->braille ? BRAILLE | braille_dots[0][in_left] | braille_dots[1][in_right]
                                         : glyphs->fill[in_left - 1];
        pen_put(&plot->pen, x, y, glyph, style_at(plot, int_min(below + steps, top)));
    }
}

/* A level pair of dots. */
static char32_t braille_at_height(int height)
{
    unsigned step = (unsigned)(height - 1) % 4;
    return BRAILLE | (braille_dots[0][step + 1] ^ braille_dots[0][step]) |
           (braille_dots[1][step + 1] ^ braille_dots[1][step]);
}

void plot_forecast(const struct plot *plot, int x, const double values[])
{
    const struct glyphs *glyphs = plot->pen.glyphs;
    int height = height_of(plot, values[plot_points_a_cell(glyphs) - 1]);
    if (height)
        pen_put(&plot->pen, x, row_of_height(plot, height),
                glyphs->braille ? braille_at_height(height) : glyphs->forecast, STYLE_FORECAST);
}

void plot_limit(const struct plot *plot, double value, enum style style)
{
    const struct pen *pen = &plot->pen;
    int height = height_of(plot, value), y = row_of_height(plot, height);
    bool braille = pen->glyphs->braille;
    char32_t glyph = braille ? braille_at_height(height) : pen->glyphs->limit;
    for (int x = 0; x < pen->area.width; x += braille ? 1 : 2) {
        cell_t cell = pen_cell_at(pen, x, y);
        bool buried =
            (cell_character(pen_cell_at(pen, x, y - 1)) & braille_at_height(1)) == braille_at_height(1);
        bool reached = cell_character(cell) & glyph & ~BRAILLE;
        if (!cell)
            pen_put(pen, x, y, glyph, style);
        else if (braille && !buried &&
                 (cell_character(cell) & ~0xffU) ==
                     BRAILLE) /* the top of the curve is near, and must go on showing */
            pen_put(pen, x, y, cell_character(cell) | glyph, reached ? STYLE_VALUE : cell_style(cell));
        else if (!pen->glyphs->line)
            pen_put(pen, x, y, glyph, STYLE_VALUE);
    }
}
