/* Finds a table among titles, blank rows and export details: its separator, headings and first row. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/csv_table.h"

enum { MAX_TITLE_LINES = 200, TEXT_LINES = 4, ROWS_WITHOUT_HEADINGS = 5, MAX_SCORED_CELLS = 256 };

static const char separators[] = {'\t', ';', ',', '|', SEPARATOR_SPACES};

struct text_line {
    struct buffer text;
    int64_t number;
};

struct search {
    struct csv_table *table;
    struct text_line texts[TEXT_LINES]; /* the latest lines that were no rows, the nearest first */
    struct csv_row headings;
    int rows; /* since the latest of those */
};

/* One way to read a line and those above it. */
struct guess {
    char separator, headings_separator;
    int headings; /* index into `texts`, or -1 */
    int score;
    size_t values, others, width;
    bool labelled;
};

static bool is_value(const char *cell)
{
    struct reading reading;
    struct stamp stamp;
    unsigned flags;
    /* The address in a heading such as "pcie.gen[0001:01:00.0]" looks like a time. */
    if (isalpha((unsigned char)cell[0]) && text_ends(cell, "]"))
        return false;
    return strpbrk(cell, "0123456789") && (cell_number(cell, &reading) || stamp_parse(cell, &stamp) ||
                                           (strstr(cell, "0x") && cell_pi_flags(cell, &flags)));
}

/* s-tui calls a column "Temp:0" or "Power:1", which reads as a labelled number. */
static bool is_bare_value(const char *cell)
{
    return is_value(cell) && (cell == cell_without_label(cell) || strchr(cell, '='));
}

int csv_headings_score(const struct csv_table *table, const struct csv_row *row)
{
    unsigned found = 0;
    for (size_t i = 0; i < row->count; i++)
        if (is_bare_value(row->cells[i]))
            return 0;
    for (size_t i = 0; i < row->count && i < MAX_SCORED_CELLS; i++) {
        struct heading heading = heading_read(row->cells[i]);
        if (heading.quantity < NAMED_QUANTITIES && heading.rank > RANK_NEVER / 2)
            found |= 1U << heading.quantity;
        for (enum quantity quantity = 0; quantity < NAMED_QUANTITIES; quantity++)
            if (row->cells[i][0] && strcasecmp(row->cells[i], table->options.names[quantity]) == 0)
                found |= 1U << quantity;
    }
    return __builtin_popcount(found);
}

static const char *without_comment_mark(const char *line)
{
    return line[0] == '#' && !strchr(",;\t", line[1]) ? line + strspn(line, "# ") : line;
}

static void try_headings(struct search *search, struct guess *guess, int index, char separator)
{
    const struct csv_row *headings = &search->headings;
    csv_row_split(&search->headings, without_comment_mark(search->texts[index].text.data), separator);
    size_t width = csv_row_width(headings);
    bool fits = width == guess->width ||
                (separator != SEPARATOR_SPACES && headings->count == search->table->row.count);
    int named = csv_headings_score(search->table, headings);
    /* A title may well name a quantity, but seldom in as many cells as the rows have. */
    int score = fits                                                        ? 2 * named + 3
                : width > 1 && (named > 1 || separator != SEPARATOR_SPACES) ? 2 * named
                                                                            : 0;
    if (fits && !named &&
        (guess->labelled || separator == SEPARATOR_SPACES || is_bare_value(headings->cells[0])))
        score = 0;
    if (!fits && guess->labelled && separator <= SEPARATOR_SPACES)
        score = 0;
    if (score > guess->score) {
        guess->score = score;
        guess->headings = index;
        guess->headings_separator = separator;
    }
}

static struct guess guess_with(struct search *search, const char *line, char separator)
{
    const struct csv_row *row = &search->table->row;
    csv_row_split(&search->table->row, line, separator);
    struct guess guess = {.separator = separator, .headings = -1, .width = csv_row_width(row)};
    for (size_t i = 0; i < guess.width; i++) {
        const char *cell = row->cells[i];
        bool value = is_value(cell);
        guess.values += value;
        guess.others += !value && !cell_is_blank(cell);
        guess.labelled = guess.labelled || (value && cell != cell_without_label(cell));
    }
    bool lone = guess.values == 1 && guess.width == 1 && row->count == 1;
    if ((guess.values < 2 && !lone) || (separator == SEPARATOR_SPACES && guess.others > guess.values)) {
        guess.values = 0;
        return guess;
    }
    for (int i = 0; i < TEXT_LINES && search->texts[i].number; i++) {
        try_headings(search, &guess, i, separator);
        if (separator == SEPARATOR_SPACES)
            try_headings(search, &guess, i, SEPARATOR_WIDE);
    }
    return guess;
}

static bool is_better(const struct guess *guess, const struct guess *best)
{
    if (!guess->values || !best->values)
        return guess->values;
    if (guess->score != best->score)
        return guess->score > best->score;
    return guess->others != best->others ? guess->others < best->others
                                         : best->width == 1 && guess->width > 1;
}

static void remember_text(struct search *search, const char *line, int64_t number)
{
    struct text_line oldest = search->texts[TEXT_LINES - 1];
    memmove(&search->texts[1], &search->texts[0], (TEXT_LINES - 1) * sizeof oldest);
    buffer_clear(&oldest.text);
    buffer_text(&oldest.text, line);
    oldest.number = number;
    search->texts[0] = oldest;
    search->rows = 0;
}

static void take_units_row(struct search *search, const struct guess *guess)
{
    struct csv_table *table = search->table;
    const struct text_line *line = &search->texts[guess->headings - 1];
    csv_row_split(&search->headings, line->text.data, guess->headings_separator);
    for (size_t i = 0; i < table->width; i++) {
        struct heading *heading = &table->columns[i].heading;
        const struct unit *unit = unit_named(csv_row_cell(&search->headings, i));
        if (unit && !heading->unit &&
            (heading->quantity == unit->quantity || heading->quantity == QUANTITY_NONE)) {
            heading->quantity = unit->quantity;
            heading->unit = unit;
        }
        if (unit)
            table->first_row_line = line->number + 1;
    }
}

const char *csv_advice_on_width(char separator, bool may_be_decimal_commas)
{
    if (may_be_decimal_commas)
        return "give each a heading or, if the numbers have decimal commas, save the file with semicolons "
               "between the cells";
    return separator == SEPARATOR_SPACES
               ? "put commas or tabs between them"
               : "give each a heading, and put quotes round any text that holds the separator";
}

static int take_guess(struct search *search, const struct guess *guess, struct error *error)
{
    struct csv_table *table = search->table;
    struct csv_row *headings = &search->headings;
    headings->count = 0;
    table->separator = guess->separator;
    if (guess->headings >= 0) {
        const struct text_line *line = &search->texts[guess->headings];
        csv_row_split(headings, without_comment_mark(line->text.data), guess->headings_separator);
        table->headings_line = line->number;
        table->first_row_line = line->number + 1;
    }

    size_t named = csv_row_width(headings);
    csv_row_split(&table->row, table->import->plain.data, guess->separator);
    bool commas = guess->separator == ',' && headings->count < guess->width &&
                  csv_row_may_have_decimal_commas(&table->row);
    if (named &&
        (commas || (guess->separator == SEPARATOR_SPACES && named != guess->width && !guess->labelled)))
        return import_fail(table->import, error, "this row has %zu cells, but there are %zu headings; %s",
                           guess->width, named, csv_advice_on_width(guess->separator, commas));

    table->width = named > guess->width ? named : guess->width;
    table->columns = must_alloc(table->width, sizeof *table->columns);
    for (size_t i = 0; i < table->width; i++) {
        struct column *column = &table->columns[i];
        text_clean(text_copy(column->name, sizeof column->name, csv_row_cell(headings, i)));
        column->heading = heading_read(column->name);
    }
    table->format = table->import->table_format;
    table->from_s_tui = table->format && text_is(table->format->name, "s-tui");
    if (guess->headings > 0)
        take_units_row(search, guess);
    return 1;
}

static bool holds_binary(const char *line)
{
    int controls = 0;
    for (; *line; line++)
        controls += (unsigned char)*line < ' ' && *line != '\t';
    return controls > 3;
}

/* A format's mark leaves no doubt which line holds the headings, whatever the rows look like. */
static int take_marked_headings(struct search *search, const char *line, struct error *error)
{
    struct guess guess = {0};
    for (size_t i = 0; i < COUNT_OF(separators) && guess.width < 2; i++) {
        csv_row_split(&search->headings, without_comment_mark(line), separators[i]);
        guess = (struct guess){separators[i], separators[i], .width = csv_row_width(&search->headings)};
    }
    remember_text(search, line, search->table->import->lines.place.number);
    return take_guess(search, &guess, error);
}

/* Returns 1 once the table is found, 0 to go on, or -errno. `fallback` keeps a row that had no headings. */
static int consider_line(struct search *search, struct guess *fallback, struct error *error)
{
    struct csv_table *table = search->table;
    struct import *import = table->import;
    const char *line = import->plain.data;
    if (import->headings_line)
        return import->lines.place.number < import->headings_line ? 0
                                                                  : take_marked_headings(search, line, error);
    if (!line[strspn(line, " \t,;|\"=-+:`")] || import->lines.end == LINE_TORN || import_is_prompt(line))
        return 0;
    if (holds_binary(line))
        return import_fail_at(import, 0, error, "not a recording or a log: it is not text");

    struct guess best = {0};
    for (size_t i = 0; i < COUNT_OF(separators) && line[0] != '#'; i++) {
        struct guess guess = guess_with(search, line, separators[i]);
        if (table->row.too_wide)
            return import_fail(import, error, "more than %d columns, which is the limit", MAX_COLUMNS);
        if (is_better(&guess, &best))
            best = guess;
    }
    if (!best.values) {
        /* Rows that hold only a time must not push the headings out of mind. */
        if (!is_digit(line[line[0] == '"']))
            remember_text(search, line, import->lines.place.number);
        return 0;
    }
    if (!search->rows++)
        table->first_row_line = import->lines.place.number;
    *fallback = best;
    bool certain = best.width > 1 && (best.score > 3 || (best.labelled && !lines_ready(&import->lines)));
    return certain || search->rows == ROWS_WITHOUT_HEADINGS ? take_guess(search, &best, error) : 0;
}

static int refuse(struct search *search, struct error *error)
{
    struct csv_table *table = search->table;
    for (int i = 0; i < TEXT_LINES && search->texts[i].number; i++) {
        for (size_t k = 0; k < COUNT_OF(separators) - 1; k++) {
            csv_row_split(&search->headings, search->texts[i].text.data, separators[k]);
            if (csv_headings_score(table, &search->headings) > 1)
                return import_fail_at(table->import, search->texts[i].number, error,
                                      "no row with a time and a number follows these headings");
        }
    }
    return import_fail_at(
        table->import, 0, error,
        "not a recording, a known tool's log or a table: no row of numbers in lines 1 to %d",
        (int)table->import->lines.place.number);
}

int csv_find_layout(struct csv_table *table, struct error *error)
{
    struct lines *lines = &table->import->lines;
    struct search search = {.table = table};
    struct guess fallback = {0};
    int result = 0;
    lines_mark(lines);
    for (int count = 0; !result && count < MAX_TITLE_LINES && !lines_lookahead_full(lines); count++) {
        if ((result = csv_row_read_any(&table->row, table->import, "\t;,", error)) <= 0)
            break;
        result = consider_line(&search, &fallback, error);
    }
    if (!result)
        result = search.rows ? take_guess(&search, &fallback, error) : refuse(&search, error);
    lines_rewind(lines);

    for (size_t i = 0; i < TEXT_LINES; i++)
        buffer_free(&search.texts[i].text);
    csv_row_free(&search.headings);
    return result < 0 ? result : 0;
}
