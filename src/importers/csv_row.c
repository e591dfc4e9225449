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

/* Copies one cell to `*out`, and returns where it ended. */
static const char *copy_cell(struct csv_row *row, const char *in, char **out, char separator)
{
    char *start = *out, *end = start;
    while (is_padding(*in, separator))
        in++;
    if (*in == '"') {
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

/* "GMT" and "pm" may, but not the start of a label. */
static bool may_end_stamp(const char *word)
{
    bool half_day =
        (strncasecmp(word, "am", 2) == 0 || strncasecmp(word, "pm", 2) == 0) && !is_letter(word[2]);
    if (half_day || word_in(word, " a.m. p.m. "))
        return true;
    bool has_small_letters = strpbrk(word, "abcdefghijklmnopqrstuvwxyz");
    return !has_small_letters && !word_in(word, " CPU GPU SOC ARM PMIC SSD ");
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
            (!ends_in_word || may_end_stamp(row->cells[count - 1]))) {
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
           (strcasecmp(word, "date") == 0 && strcasecmp(next, "time") == 0);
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

void csv_row_split(struct csv_row *row, const char *line, char separator)
{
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

int csv_row_read(struct csv_row *row, struct import *import, char separator, struct error *error)
{
    int result = import_line(import, error);
    if (result <= 0)
        return result;
    csv_row_split(row, import_plain_line(import), separator);

    buffer_clear(&row->joined);
    for (int i = 1; row->open_quote && i < MAX_QUOTED_LINES && import->lines.end == LINE_WHOLE; i++) {
        if (i == 1)
            buffer_text(&row->joined, import->plain.data);
        if ((result = import_line(import, error)) <= 0)
            break;
        buffer_format(&row->joined, " %s", import_plain_line(import));
        csv_row_split(row, row->joined.data, separator);
    }
    if (row->too_wide)
        return import_fail(import, error, "more than %d columns, which is the limit", MAX_COLUMNS);
    return result < 0 ? result : 1;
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
