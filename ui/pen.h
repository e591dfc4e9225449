/* Writes lines into an area of a canvas. Nothing lands outside the area, but lines go on being counted,
 * which is how a panel is measured and scrolled.
 */
#pragma once

#include "ui/canvas.h"

struct pen {
    struct canvas *canvas;
    const struct glyphs *glyphs;
    struct rect area; /* on the canvas; it may reach past the edges */
    struct rect clip; /* the part of it that shows */
    int x, y;         /* within the area */
};

struct pen pen_on(struct canvas *canvas, struct rect area);

/* A pen for a part of this one's area. */
struct pen pen_within(const struct pen *pen, struct rect part);

/* Columns that text takes, as this pen would write it. */
int pen_measure(const struct pen *pen, const char *text);

static inline int pen_room(const struct pen *pen)
{
    return pen->area.width - pen->x;
}

static inline void pen_next_line(struct pen *pen)
{
    pen->x = 0;
    pen->y++;
}

/* These do not move the pen. */
void pen_put(const struct pen *pen, int x, int y, char32_t character, enum style style);
void pen_fill(const struct pen *pen, struct rect part, char32_t character, enum style style);
cell_t pen_cell_at(const struct pen *pen, int x, int y); /* blank where the pen cannot reach */
bool pen_blank_at(const struct pen *pen, int x, int y);
void pen_box(const struct pen *pen);

/* These move it along its line. Text that does not fit ends in an ellipsis. */
void pen_glyph(struct pen *pen, enum style style, char32_t character);
void pen_text(struct pen *pen, enum style style, const char *text);
void pen_format(struct pen *pen, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
void pen_words(struct pen *pen, struct words words);

/* Text in a column of this width, followed by a space. */
void pen_left(struct pen *pen, enum style style, int width, const char *text);
void pen_right(struct pen *pen, enum style style, int width, const char *text);

/* Wraps at spaces, with later lines starting below the first, and ends the last line. */
void pen_paragraph(struct pen *pen, enum style style, const char *text);

/* A bar of this width, followed by a space. */
void pen_meter(struct pen *pen, int width, double share, enum gradient gradient);
