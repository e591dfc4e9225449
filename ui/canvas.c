#include "ui/canvas.h"

#include <stdlib.h>
#include <string.h>

struct rect rect_overlap(struct rect one, struct rect other)
{
    int x = int_max(one.x, other.x), y = int_max(one.y, other.y);
    int right = int_min(one.x + one.width, other.x + other.width);
    int bottom = int_min(one.y + one.height, other.y + other.height);
    return (struct rect){x, y, int_max(right - x, 0), int_max(bottom - y, 0)};
}

void canvas_resize(struct canvas *canvas, int cols, int rows)
{
    free(canvas->cells);
    canvas->cols = int_clamped(cols, 1, MAX_COLS);
    canvas->rows = int_clamped(rows, 1, MAX_ROWS);
    canvas->cells = must_alloc((size_t)canvas->cols * (size_t)canvas->rows, sizeof(cell_t));
}

void canvas_clear(struct canvas *canvas)
{
    memset(canvas->cells, 0, (size_t)canvas->cols * (size_t)canvas->rows * sizeof(cell_t));
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    canvas->cells = NULL;
}
