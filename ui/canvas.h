/* A frame in memory. Panels draw on it, and ui/screen.c hands curses the cells that changed. */
#pragma once

#include "ui/glyphs.h"
#include "ui/style.h"

/* A character and its style. A blank is 0, so that clearing and comparing are cheap. */
typedef uint32_t cell_t;

enum {
    CELL_STYLE_SHIFT = 21,
    CELL_TAIL = 1, /* the character in the second cell of a wide one */
    MAX_COLS = 1000,
    MAX_ROWS = 500,
};

struct rect {
    int x, y, width, height;
};

struct canvas {
    int cols, rows;
    cell_t *cells;
    const struct glyphs *glyphs;
};

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins if the limits cross. */
static inline int int_clamped(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

static inline cell_t cell_of(char32_t character, enum style style)
{
    return (character ^ ' ') | (cell_t)style << CELL_STYLE_SHIFT;
}

static inline char32_t cell_character(cell_t cell)
{
    return (cell & ((1U << CELL_STYLE_SHIFT) - 1)) ^ ' ';
}

static inline enum style cell_style(cell_t cell)
{
    return (enum style)(cell >> CELL_STYLE_SHIFT);
}

static inline cell_t *canvas_row(const struct canvas *canvas, int y)
{
    return canvas->cells + (ptrdiff_t)y * canvas->cols;
}

struct rect rect_overlap(struct rect one, struct rect other);

/* Leaves it blank. */
void canvas_resize(struct canvas *canvas, int cols, int rows);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

/* The cells to be overwritten, at least one and all on the canvas. What would be left of a wide character at
 * either end is blanked. */
static inline cell_t *canvas_claim(struct canvas *canvas, int x, int y, int width)
{
    cell_t *row = canvas_row(canvas, y);
    if (x > 0 && cell_character(row[x]) == CELL_TAIL)
        row[x - 1] = 0;
    if (x + width < canvas->cols && cell_character(row[x + width]) == CELL_TAIL)
        row[x + width] = 0;
    return row + x;
}
