/* One row of a table, as cells without quotes or padding. */
#pragma once

#include "importers/import.h"

enum {
    MAX_COLUMNS = MAX_SERIES + 16,
    SEPARATOR_SPACES = ' ',
    SEPARATOR_WIDE = 1, /* two spaces or more, between headings that hold single ones */
};

/* Zero-initialise it. */
struct csv_row {
    char **cells;
    size_t count, capacity;
    bool open_quote;  /* the last cell never closed its quote */
    bool stray_quote; /* nor did the lines after it, so it was read as any other character */
    bool too_wide;    /* cells past MAX_COLUMNS were left out */
    struct buffer text, joined;
};

void csv_row_free(struct csv_row *row);
void csv_row_split(struct csv_row *row, const char *line, char separator);

/* Reads and splits the next row, which is several lines if a quoted cell holds line ends. As import_line().
 */
int csv_row_read(struct csv_row *row, struct import *import, char separator, struct error *error);

/* The same where the separator may be any of a list. The row's text is then in `import->plain`. */
int csv_row_read_any(struct csv_row *row, struct import *import, const char *separators, struct error *error);

/* Whether a row that was split at commas may have had some of them within its numbers. */
bool csv_row_may_have_decimal_commas(const struct csv_row *row);

/* Whether it starts with a word such as "Total" or "Average". */
bool csv_row_is_summary(const struct csv_row *row);

/* "" past the end of the row. */
const char *csv_row_cell(const struct csv_row *row, size_t column);

/* The number of cells without the empty ones at the end. */
size_t csv_row_width(const struct csv_row *row);
