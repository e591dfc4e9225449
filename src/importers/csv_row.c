#include "importers/csv_row.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/cell.h"
#include "importers/stamp.h"

enum { MAX_QUOTED_LINES = 16, MAX_STAMP_WORDS = 7 };

void csv_row_free(struct csv_row *row)
{
    free(row->cells);
    buffer_free(&row->text);
    buffer_free(&row->joined);
}

static void add_cell(struct csv_row *row, char *cell)
{
    enum { STEP = 64 };
    row->too_wide = row->count == MAX_COLUMNS;
    if (row->too_wide)
        return;
    if (row->count == row->capacity) {
        row->capacity += STEP;
        row->cells = must_resize(row->cells, row->capacity, sizeof *row->cells);
    }
    row->cells[row->count++] = cell;
}

static bool is_padding(char character, char separator)
{
    return (character == ' ' || character == '\t') &&
           (character != separator || separator == SEPARATOR_SPACES);
}

static bool is_separator(const char *at, char separator)
{
    if (separator == SEPARATOR_WIDE)
        return *at == '\t' || (at[0] == ' ' && at[1] == ' ');
    return *at == separator || (separator == SEPARATOR_SPACES && *at == '\t');
}

static bool is_closed(const char *quote)
{
    for (const char *at = quote + 1; (at = strchr(at, '"')); at += 2)
        if (at[1] != '"')
            return true;
    return false;
}

/* Copies one cell to `*out`, and returns where it ended. */
static const char *copy_cell(struct csv_row *row, const char *in, char **out, char separator)
{
    char *start = *out, *end = start;
    while (is_padding(*in, separator))
        in++;
    if (*in == '"' && !(row->stray_quote && !is_closed(in))) {
        for (in++; *in && (*in != '"' || in[1] == '"'); in++) {
            in += *in == '"';
            if (end > start || *in != ' ')
                *end++ = *in;
        }
        row->open_quote = !*in;
        in += *in == '"';
    }
    while (*in && !is_separator(in, separator))
        *end++ = *in++;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    end -= separator == SEPARATOR_SPACES && end > start + 1 && end[-1] == ',';
    *end = '\0';
    *out = end + 1;
    add_cell(row, start);
    return in;
}

/* Cells lie one after another, so a space in place of a NUL joins two. */
static void join_cells(struct csv_row *row, size_t first, size_t count)
{
    for (size_t i = first + 1; i < first + count; i++)
        row->cells[i][-1] = ' ';
    row->count -= count - 1;
    memmove(&row->cells[first + 1], &row->cells[first + count],
            (row->count - first - 1) * sizeof *row->cells);
}

/* A date at the start of a row may hold the separator: "Sat Mar 30 01:51:33 UTC 2024", "3/30/24, 1:51 AM". */
static void join_stamp(struct csv_row *row, size_t most)
{
    for (size_t count = most < row->count ? most : row->count; count > 1; count--) {
        char text[ID_SIZE] = "";
        struct stamp stamp;
        for (size_t i = 0; i < count; i++)
            text_append(text, sizeof text, i ? " %s" : "%s", row->cells[i]);
        bool clock_first = strchr(row->cells[0], ':') && is_digit(row->cells[0][0]);
        bool ends_in_word = !is_digit(row->cells[count - 1][0]);
        if (stamp_parse(text, &stamp) && stamp.clock_fields && !(ends_in_word && text_ends(text, ":")) &&
            (!clock_first || (count == 2 && stamp.half_day)) &&
            (!ends_in_word || stamp_may_end_in(row->cells[count - 1]))) {
            join_cells(row, 0, count);
            return;
        }
    }
}

static bool belongs_with(const char *cell, const char *next)
{
    const char *space = strrchr(cell, ' '), *word = space ? space + 1 : cell;
    size_t length = strlen(word);
    if (!length)
        return false;
    if (is_digit(word[length - 1]))
        return unit_named(next) && !is_letter(word[0]);
    /* A label may have two words, as "CPU Temp:" has. The colon after a time makes no label of it. */
    if (word[length - 1] == ':')
        return !is_digit(word[word[0] == '[']);
    if (is_letter(word[0]) && !strpbrk(cell, "0123456789") && is_letter(next[0]) && text_ends(next, ":"))
        return true;
    return word[length - 1] == '=' || next[0] == '=' || next[0] == '(' || next[0] == '[' ||
           (strcasecmp(word, "date") == 0 && strcasecmp(next, "time") == 0) ||
           (word_in(word, " CPU Avg Min Max GPU ") && word_in(next, " Freq W "));
}

/* Puts together what only spaces parted: "Temp: 54.0 C", "temp (C)". */
static void join_words(struct csv_row *row)
{
    join_stamp(row, MAX_STAMP_WORDS);
    for (size_t i = 0; i + 1 < row->count;) {
        if (text_is(row->cells[i], "|")) {
            row->count--;
            memmove(&row->cells[i], &row->cells[i + 1], (row->count - i) * sizeof *row->cells);
            continue;
        }
        if (belongs_with(row->cells[i], row->cells[i + 1]))
            join_cells(row, i, 2);
        else
            i++;
    }
}

static void split(struct csv_row *row, const char *line, char separator, bool stray_quote)
{
    row->stray_quote = stray_quote;
    buffer_clear(&row->text);
    char *out = buffer_reserve(&row->text, strlen(line) + 1);
    row->count = 0;
    row->open_quote = row->too_wide = false;
    for (const char *in = line; *(in = copy_cell(row, in, &out, separator)) && !row->too_wide;)
        in++;
    if (separator == SEPARATOR_SPACES && !row->too_wide) {
        row->count = csv_row_width(row);
        join_words(row);
    } else if (separator == ',' && strlen(row->cells[0]) == 3 &&
               word_in(row->cells[0], " Mon Tue Wed Thu Fri Sat Sun ")) {
        join_stamp(row, 2);
    }
}

void csv_row_split(struct csv_row *row, const char *line, char separator)
{
    split(row, line, separator, false);
}

/* Leaves the row split at the first separator for which a quote stays open, or else at the last. */
static char split_any(struct csv_row *row, const char *line, const char *separators)
{
    for (;; separators++) {
        csv_row_split(row, line, *separators);
        if (row->open_quote || !separators[1])
            return *separators;
    }
}

static bool is_row_itself(struct csv_row *row, const char *line, char separator, size_t cells)
{
    struct reading reading;
    struct stamp stamp;
    split(row, line, separator, true);
    return row->count >= cells && row->count > 1 &&
           (cell_number(row->cells[0], &reading) || stamp_parse(row->cells[0], &stamp));
}

/* Adds lines until the quote closes. If it does not, or would swallow a row, only the first line is taken. */
static int close_quote(struct csv_row *row, struct import *import, char separator, const char *separators,
                       struct error *error)
{
    struct lines *lines = &import->lines;
    struct line_hold hold = lines_hold(lines);
    size_t cells = row->count, length = import->plain.length;
    bool closed = false;
    int result = 1;
    buffer_clear(&row->joined);
    buffer_text(&row->joined, import->plain.data);
    for (int i = 1; !closed && i < MAX_QUOTED_LINES && lines->end == LINE_WHOLE; i++) {
        if ((result = import_line(import, error)) <= 0 ||
            is_row_itself(row, import_plain_line(import), separator, cells))
            break;
        buffer_format(&row->joined, " %s", import->plain.data);
        split_any(row, row->joined.data, separators);
        closed = !row->open_quote;
    }
    buffer_clear(&import->plain);
    buffer_add(&import->plain, row->joined.data, closed ? row->joined.length : length);
    if (closed) {
        lines_release(lines, hold);
    } else {
        lines_return(lines, hold);
        split(row, import->plain.data, separator, true);
    }
    return result < 0 ? result : 1;
}

int csv_row_read_any(struct csv_row *row, struct import *import, const char *separators, struct error *error)
{
    int result = import_line(import, error);
    if (result <= 0)
        return result;
    char separator = split_any(row, import_plain_line(import), separators);
    if (row->open_quote)
        result = close_quote(row, import, separator, separators, error);
    if (row->too_wide)
        return import_fail(import, error, "more than %d columns, which is the limit", MAX_COLUMNS);
    return result;
}

int csv_row_read(struct csv_row *row, struct import *import, char separator, struct error *error)
{
    return csv_row_read_any(row, import, (char[]){separator, '\0'}, error);
}

bool csv_row_may_have_decimal_commas(const struct csv_row *row)
{
    bool found = false;
    for (size_t i = 0; i < row->count; i++) {
        struct reading reading;
        bool number = cell_number(row->cells[i], &reading);
        if (number && reading.mark == '.')
            return false;
        /* The whole part has no unit, and the decimals are few. */
        size_t decimals = strspn(row->cells[i], "0123456789");
        found = found || (i > 1 && number && decimals && decimals <= 3 &&
                          cell_number(row->cells[i - 1], &reading) && !reading.unit);
    }
    return found;
}

bool csv_row_is_summary(const struct csv_row *row)
{
    static const char *const starts[] = {"total", "sum",   "average", "avg",     "mean",   "median",
                                         "min",   "max",   "peak",    "geomean", "stddev", "stdev",
                                         "count", "summe", "gesamt",  "mittel"};
    size_t first = 0;
    while (first < row->count && !row->cells[first][0])
        first++;
    const char *cell = csv_row_cell(row, first);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncasecmp(cell, starts[i], strlen(starts[i])) == 0)
            return !strpbrk(cell, "0123456789");
    return false;
}

const char *csv_row_cell(const struct csv_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}

size_t csv_row_width(const struct csv_row *row)
{
    size_t width = row->count;
    while (width && !row->cells[width - 1][0])
        width--;
    return width;
}
