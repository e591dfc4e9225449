#include "loads/matrix_product.h"

#include <string.h>

enum { LINE_NUMBERS = MATRIX_LINE_BYTES / sizeof(double) };

size_t matrix_product_bytes(const struct matrix_kernel *kernel, size_t side)
{
    return (3 * side * side + (side + (size_t)kernel->block_columns) * MATRIX_DEPTH) * sizeof(double);
}

struct matrix_product matrix_product_in(void *memory, const struct matrix_kernel *kernel, size_t side)
{
    struct matrix_product product = {kernel, side, .a = memory};
    product.b = product.a + side * side;
    product.c = product.b + side * side;
    product.packed_b = product.c + side * side;
    product.packed_a = product.packed_b + (size_t)kernel->block_columns * MATRIX_DEPTH;
    return product;
}

static size_t pieces(size_t whole, size_t piece)
{
    return (whole + piece - 1) / piece;
}

size_t matrix_block_count(const struct matrix_product *product)
{
    return pieces(product->side, MATRIX_DEPTH) *
           pieces(product->side, (size_t)product->kernel->block_columns);
}

struct matrix_block matrix_block_at(const struct matrix_product *product, size_t index)
{
    size_t side = product->side, width = (size_t)product->kernel->block_columns, across = pieces(side, width);
    size_t term = index / across * MATRIX_DEPTH, column = index % across * width;
    return (struct matrix_block){term, side - term < MATRIX_DEPTH ? side - term : MATRIX_DEPTH, column,
                                 side - column < width ? side - column : width};
}

/* Two rows and two terms at a time: every tile has an even number of rows. */
static void pack_a(const struct matrix_product *product, struct matrix_block block, size_t first_row)
{
    size_t rows = (size_t)product->kernel->rows, side = product->side;
    for (size_t row = 0; row < rows; row += 2) {
        const double *upper = product->a + (first_row + row) * side + block.first_term, *lower = upper + side;
        double *to = product->packed_a + first_row * block.terms + row;
        for (size_t term = 0; term < block.terms; term += 2, to += 2 * rows) {
            double square[2][2] = {{upper[term], lower[term]}, {upper[term + 1], lower[term + 1]}};
            memcpy(to, square[0], sizeof square[0]);
            memcpy(to + rows, square[1], sizeof square[1]);
        }
    }
}

static void prefetch(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i += LINE_NUMBERS)
        __builtin_prefetch(numbers + i, 0, 2);
}

static void pack_b(const struct matrix_product *product, struct matrix_block block)
{
    enum { ROWS_AHEAD = 4 };
    size_t columns = (size_t)product->kernel->columns;
    const double *from = product->b + block.first_term * product->side + block.first_column;
    for (size_t term = 0; term < block.terms; term++, from += product->side) {
        prefetch(from + ROWS_AHEAD * product->side, block.columns);
        for (size_t column = 0; column < block.columns; column += columns)
            memcpy(product->packed_b + column * block.terms + term * columns, from + column,
                   columns * sizeof *from);
    }
}

/* The next rows of A would otherwise be waited for, from DRAM if they are yet to be packed and else from L3.
 * They make as many parts as a tile has rows, and each tile fetches one. */
static const double *upcoming_a(const struct matrix_product *product, struct matrix_block block,
                                size_t next_row, size_t part)
{
    return block.first_column ? product->packed_a + (next_row + part) * block.terms
                              : product->a + (next_row + part) * product->side + block.first_term;
}

uint64_t matrix_multiply(const struct matrix_product *product, struct matrix_block block)
{
    const struct matrix_kernel *kernel = product->kernel;
    struct matrix_tile tile = {.stride = product->side, .depth = (int)block.terms, .adds = block.first_term};
    uint64_t hash = 0;
    pack_b(product, block);
    for (size_t row = 0, rows = (size_t)kernel->rows; row < product->side; row += rows) {
        size_t next_row = (row + rows) % product->side, part = 0;
        if (!block.first_column)
            pack_a(product, block, row);
        tile.a = product->packed_a + row * block.terms;
        for (size_t column = 0; column < block.columns; column += (size_t)kernel->columns) {
            tile.b = product->packed_b + column * block.terms;
            tile.upcoming = upcoming_a(product, block, next_row, part);
            part = part + 1 < rows ? part + 1 : 0;
            tile.c = product->c + row * product->side + block.first_column + column;
            hash = hash * 3 + kernel->run(&tile); /* an odd factor loses no bit */
        }
    }
    return hash;
}
