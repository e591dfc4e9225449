/* Tells a table's rows from what lies between them, and looks at the first of them before any is believed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/csv_table.h"

enum { MAX_WORDY_ROWS = 100 };

static bool repeats_headings(const struct csv_table *table)
{
    for (size_t i = 0; i < table->width; i++) {
        const char *name = table->columns[i].name;
        if (name[0] && strncasecmp(csv_row_cell(&table->row, i), name, strlen(name)) != 0)
            return false;
    }
    return table->headings_line;
}

/* A spreadsheet's "#N/A" and "#DIV/0!" are cells. */
static bool is_comment(const char *first_cell)
{
    return first_cell[0] == '#' && !cell_is_blank(first_cell) && !text_ends(first_cell, "!");
}

static bool starts_with_figures(const struct csv_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        const char *value = cell_without_label(row->cells[i]);
        if (is_digit(value[value[0] == '-']) ||
            (strchr(value, ':') && strpbrk(value, "0123456789") && value == row->cells[i]))
            return true;
    }
    return false;
}

/* Reading headings is slow, so a file that goes on and on in words is soon no longer asked. */
static bool starts_other_table(struct csv_table *table)
{
    return table->headings_line && table->separator != SEPARATOR_SPACES &&
           table->wordy_rows++ < MAX_WORDY_ROWS && csv_headings_score(table, &table->row) > 1;
}

int csv_next_row(struct csv_table *table, enum row_kind *kind, struct error *error)
{
    struct import *import = table->import;
    const struct csv_row *row = &table->row;
    int result;
    while (import->lines.place.number + 1 < table->first_row_line)
        if ((result = import_line(import, error)) <= 0)
            return result;
    if ((result = csv_row_read(&table->row, import, table->separator, error)) <= 0)
        return result;

    size_t width = csv_row_width(row);
    *kind = ROW_NOTHING;
    if (import->lines.end == LINE_TORN) {
        *kind = ROW_DAMAGED;
    } else if (!width || is_comment(row->cells[0]) || csv_row_is_summary(row) || !csv_row_is_wanted(table) ||
               import_is_prompt(import->plain.data) || repeats_headings(table)) {
        return 1;
    } else if (starts_with_figures(row)) {
        /* Where only spaces part the cells, one that is missing moves all the others. */
        bool whole = import->lines.end == LINE_WHOLE;
        if (whole && (!table->shortest || row->count < table->shortest))
            table->shortest = row->count;
        bool may_be_short = table->separator != SEPARATOR_SPACES &&
                            (whole || (table->shortest && row->count >= table->shortest));
        table->wordy_rows = 0;
        *kind = width > table->width || (row->count < table->width && !may_be_short) ? ROW_DAMAGED : ROW_DATA;
    } else if (starts_other_table(table)) {
        return import_fail(import, error,
                           "a table with other headings starts here; give it a file of its own");
    }
    return 1;
}

const char *csv_cell(const struct csv_table *table, size_t column)
{
    const char *cell = csv_row_cell(&table->row, column), *value = cell_without_label(cell);
    if (!table->columns[column].heading.cooling || !is_digit(value[0]))
        return cell;
    return strtol(value, NULL, 10) ? "yes" : "no";
}

const char *csv_time_text(const struct csv_table *table, const struct csv_row *row, char text[ID_SIZE])
{
    const char *time = csv_row_cell(row, (size_t)table->chosen[QUANTITY_TIME]);
    if (table->chosen[QUANTITY_DATE] == NO_COLUMN)
        return time;
    const char *date = csv_row_cell(row, (size_t)table->chosen[QUANTITY_DATE]);
    return text_format(text, ID_SIZE, "%s %s", cell_without_label(date), cell_without_label(time));
}

static void survey_number(struct column_survey *survey, const struct reading *reading)
{
    survey->lowest = survey->numbers ? fmin(survey->lowest, reading->number) : reading->number;
    survey->highest = survey->numbers ? fmax(survey->highest, reading->number) : reading->number;
    survey->numbers++;
    survey->sum += reading->number;
    survey->hundredths = survey->hundredths || fabs(remainder(reading->number * 10, 1)) > 1e-6;
    survey->large += reading->number >= MILLIDEGREES_FROM;
    if (reading->mark && !reading->mark_may_group)
        survey->decimal_mark = reading->mark;
    if (!survey->unit)
        survey->unit = reading->unit;
}

static void survey_cell(struct column_survey *survey, const char *cell, int64_t line)
{
    struct reading reading;
    struct stamp stamp;
    unsigned flags;
    if (cell_is_blank(cell))
        return;
    if (!survey->filled++) {
        text_copy(survey->example, sizeof survey->example, cell);
        survey->example_line = line;
    }
    bool away = strncmp(cell, survey->example, sizeof survey->example - 1) != 0;
    survey->changes = survey->changes || away;
    survey->returns += survey->away && !away;
    survey->away = away;
    survey->answers += cell_answer(cell) != ANSWER_UNKNOWN;
    bool of_pi = cell_pi_flags(cell, &flags);
    if (of_pi) {
        survey->pi_flags++;
        survey->hexadecimal = survey->hexadecimal || strcasestr(cell, "0x");
    }
    if (stamp_parse(cell, &stamp)) {
        survey->dates += stamp.orders != 0;
        survey->clocks += stamp.clock_fields != 0;
        survey->seconds += stamp.clock_fields == 3 || stamp.fraction;
    } else if (cell_number(cell, &reading)) {
        survey_number(survey, &reading);
    } else {
        survey->words += !of_pi && cell_answer(cell) == ANSWER_UNKNOWN;
    }
}

int csv_survey_columns(struct csv_table *table, struct error *error)
{
    struct lines *lines = &table->import->lines;
    enum row_kind kind;
    int64_t wide_rows = 0, wide_line = 0;
    bool commas = false;
    int result;
    lines_mark(lines);
    while ((result = csv_next_row(table, &kind, error)) > 0) {
        for (size_t i = 0; kind == ROW_DATA && i < table->width; i++)
            survey_cell(&table->columns[i].survey, csv_cell(table, i), lines->place.number);
        table->surveyed_rows += kind == ROW_DATA;
        if (kind == ROW_DAMAGED && csv_row_width(&table->row) > table->width && !wide_rows++) {
            wide_line = lines->place.number;
            commas = table->separator == ',' && csv_row_may_have_decimal_commas(&table->row);
        }
        if (lines_lookahead_full(lines) || (table->surveyed_rows && !lines_ready(lines))) {
            table->live = !lines_lookahead_full(lines);
            break;
        }
    }
    lines_rewind(lines);
    if (result >= 0 && wide_rows > 1 && wide_rows * 4 > table->surveyed_rows)
        return import_fail_at(table->import, wide_line, error,
                              "this row and many more have over %zu cells; %s", table->width,
                              csv_advice_on_width(table->separator, commas));
    if (result >= 0 && !table->surveyed_rows)
        return import_fail_at(table->import, table->first_row_line, error,
                              "no whole row of %zu cells from here on", table->width);
    return result < 0 ? result : 0;
}

static char decimal_mark(const struct csv_table *table)
{
    char mark = table->options.decimal_mark;
    if (!mark)
        mark = table->columns[table->chosen[QUANTITY_TIME]].survey.decimal_mark;
    for (size_t i = 0; i < table->width && !mark; i++)
        mark = table->columns[i].survey.decimal_mark;
    return mark;
}

/* Rows for several sensors or boards that take turns would be read as one curve that leaps between them. */
static int check_one_source(const struct csv_table *table, struct error *error)
{
    const struct time_survey *times = &table->times.survey;
    for (int i = 0; i < (int)table->width; i++) {
        const struct column_survey *survey = &table->columns[i].survey;
        char title[ID_SIZE];
        bool names = !survey->numbers && !survey->answers && !survey->hexadecimal && !survey->clocks;
        if (names && survey->returns > 1 && survey->returns * 2 > times->forwards &&
            times->repeats * 2 > survey->returns)
            return import_fail_at(table->import, survey->example_line, error,
                                  "each time has a row for \"%s\" and for others in %s; keep the rows of one",
                                  survey->example, csv_column_title(table, i, title));
    }
    return 0;
}

int csv_survey_times(struct csv_table *table, struct error *error)
{
    struct log_time *times = &table->times;
    const struct column *column = &table->columns[table->chosen[QUANTITY_TIME]];
    times->unit = table->options.units[QUANTITY_TIME];
    if (!times->unit && column->heading.quantity == QUANTITY_TIME)
        times->unit = column->heading.unit;
    times->decimal_mark = decimal_mark(table);

    int result = 1;
    lines_mark(&table->import->lines);
    for (int64_t rows = 0; rows < table->surveyed_rows && result > 0;) {
        char text[ID_SIZE];
        enum row_kind kind;
        if ((result = csv_next_row(table, &kind, error)) <= 0 || kind != ROW_DATA)
            continue;
        rows++;
        if ((result = log_time_survey(times, csv_time_text(table, &table->row, text), error)) == 0)
            result = 1;
    }
    lines_rewind(&table->import->lines);
    if (result < 0)
        return result;
    if (times->survey.rows * 2 < column->survey.filled || !times->survey.rows) {
        char title[ID_SIZE];
        return import_fail_at(
            table->import, column->survey.example_line, error,
            "cannot read the times in %s, such as \"%s\"; name another column with --columns "
            "time=NAME, or check date-order",
            csv_column_title(table, table->chosen[QUANTITY_TIME], title), column->survey.example);
    }
    result = check_one_source(table, error);
    return result < 0 ? result : log_time_settle(times, error);
}
