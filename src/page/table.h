/* Rows of plain text, which each format of page lays out and escapes in its own way. */
#pragma once

#include "base/buffer.h"

/* Set `columns` and zero the rest. An empty cell is a value that is not known. */
struct table {
    size_t columns;
    size_t word_columns; /* the first ones hold words, and are set flush left; the others numbers */
    char **cells;        /* row by row. In a row of headings, a '\n' comes before the unit */
    size_t count;
};

void table_add(struct table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends to the last cell, with `joint` between unless that is empty. */
void table_extend(struct table *table, const char *joint, const char *text);

/* An empty cell for NAN. */
void table_add_number(struct table *table, double number, int decimals);

/* For a table of names and values: adds a row, unless the value is NULL or empty. */
void table_add_pair(struct table *table, const char *name, const char *value);

/* Turns names and values into running text, "Board: Pi 5; RAM: 8GB", and frees the table. */
struct buffer table_join_pairs(struct table table);

/* Drops the columns that have nothing under their heading. */
void table_drop_empty_columns(struct table *table);

void table_free(struct table *table);

static inline size_t table_rows(const struct table *table)
{
    return table->columns ? table->count / table->columns : 0;
}

static inline const char *table_cell(const struct table *table, size_t row, size_t column)
{
    return table->cells[row * table->columns + column];
}
