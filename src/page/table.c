#include "page/table.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_SIZE = 2048 };

void table_add(struct table *table, const char *format, ...)
{
    char cell[CELL_SIZE];
    FORMAT_ARGUMENTS(cell, sizeof cell, format);
    table->cells = must_resize(table->cells, table->count + 1, sizeof *table->cells);
    table->cells[table->count++] = must_copy(cell);
}

void table_extend(struct table *table, const char *joint, const char *text)
{
    char **last = &table->cells[table->count - 1];
    struct buffer cell = {0};
    buffer_format(&cell, "%s%s%s", *last, **last ? joint : "", text);
    free(*last);
    *last = cell.data;
}

void table_add_number(struct table *table, double number, int decimals)
{
    if (isfinite(number))
        table_add(table, "%.*f", decimals, number);
    else
        table_add(table, "%s", "");
}

void table_add_pair(struct table *table, const char *name, const char *value)
{
    if (value && value[0]) {
        table_add(table, "%s", name);
        table_add(table, "%s", value);
    }
}

struct buffer table_join_pairs(struct table table)
{
    struct buffer text = {0};
    for (size_t i = 0; i < table.count; i += 2)
        buffer_format(&text, "%s%s: %s", i ? "; " : "", table.cells[i], table.cells[i + 1]);
    table_free(&table);
    return text;
}

static bool column_is_empty(const struct table *table, size_t column)
{
    for (size_t row = 1; row < table_rows(table); row++)
        if (table_cell(table, row, column)[0])
            return false;
    return true;
}

static void drop_column(struct table *table, size_t column)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (i % table->columns == column)
            free(table->cells[i]);
        else
            table->cells[kept++] = table->cells[i];
    }
    table->count = kept;
    table->columns--;
    table->word_columns -= column < table->word_columns;
}

void table_drop_empty_columns(struct table *table)
{
    for (size_t column = table->columns; column-- > 0;)
        if (column_is_empty(table, column))
            drop_column(table, column);
}

void table_free(struct table *table)
{
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i]);
    free(table->cells);
    *table = (struct table){0};
}
