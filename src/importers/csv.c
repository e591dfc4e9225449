/* The rows of a CSV file from s-tui, a vcgencmd loop or a spreadsheet. csv_table.h says how they are found.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/csv_table.h"
#include "model/csv_verdict.h"

enum { HOTTEST_C = 125, HOT_ROWS = 3, HIGHEST_LOAD = 101 };

static const char *peek_time(void *context, char text[ID_SIZE])
{
    struct csv_table *table = context;
    struct lines *lines = &table->import->lines;
    struct line_hold hold = lines_hold(lines);
    int result = lines_ready(lines)
                     ? csv_row_read(&table->ahead, table->import, table->separator, &table->import->put_off)
                     : 0;
    lines_return(lines, hold);
    return result > 0 ? csv_time_text(table, &table->ahead, text) : NULL;
}

static int prepare(struct csv_table *table, struct import *import, struct error *error)
{
    table->import = import;
    int result = column_options_parse(&table->options, import->columns, error);
    log_time_init(&table->times, import, &table->options);
    table->times.peek = peek_time;
    table->times.context = table;
    table->key_column = NO_COLUMN;
    if (!result)
        result = csv_find_layout(table, error);
    if (!result)
        result = csv_find_key(table, error);
    if (!result)
        result = csv_survey_columns(table, error);
    if (!result)
        result = csv_choose_columns(table, error);
    if (!result && !table->options.interval_ms)
        result = csv_survey_times(table, error);
    return result;
}

static double in_unit(double number, const struct unit *unit)
{
    return unit ? number * unit->scale + unit->offset : number;
}

/* The number in its series' unit, or NAN if it cannot be one. */
static double convert(const struct column *column, const struct reading *reading)
{
    enum quantity quantity = column->heading.quantity;
    const struct unit *unit =
        reading->unit && !column->stated && !unit_is(column->unit, "% idle") ? reading->unit : column->unit;
    if (reading->unit && reading->unit->quantity != quantity)
        return NAN;
    bool milli = unit && unit->scale < 0.01;
    double number = in_unit(reading->number * (milli && reading->mark_may_group ? 1000 : 1), unit);
    switch (quantity) {
    case QUANTITY_CLOCK:
        /* Headings often say MHz above what vcgencmd prints in Hz. */
        return !column->stated                    ? cell_clock_mhz(reading->number)
               : number == cell_clock_mhz(number) ? number
                                                  : NAN;
    case QUANTITY_TEMP:
        return import_plausible_c(number) ? number : NAN;
    case QUANTITY_LOAD:
        return number >= 0 && number <= HIGHEST_LOAD ? fmin(number, 100) : NAN;
    case QUANTITY_FAN:
        return reading->mark_may_group ? number * 1000 : number;
    default:
        return number;
    }
}

static double read_cell(const struct column *column, const char *cell)
{
    struct reading reading;
    unsigned flags;
    if (column->role == ROLE_THROTTLE_RAW)
        return cell_pi_flags(cell, &flags) ? (double)flags : NAN;
    if (column->heading.quantity == QUANTITY_FLAGS)
        return cell_answer(cell) == ANSWER_UNKNOWN ? NAN : (double)(cell_answer(cell) == ANSWER_YES);
    return cell_number(cell, &reading) ? convert(column, &reading) : NAN;
}

/* A file that ends with no line end is usually whole, but "15" may be all that is left of "1500". */
static bool looks_cut(const struct csv_table *table)
{
    size_t last = table->row.count - 1;
    if (table->import->lines.end != LINE_LAST || last >= table->width)
        return false;
    const struct column *column = &table->columns[last];
    const char *cell = table->row.cells[last];
    if (column->role == ROLE_OTHER || role_infos[column->role].kind == KIND_FLAG ||
        strlen(cell) >= strlen(column->last) || !cell[0])
        return false;
    if (text_starts(column->last, cell) && column->last[strlen(cell)] != '.' &&
        column->last[strlen(cell)] != ',')
        return true;
    struct reading now, before;
    /* With one more digit it would be like the others. */
    return column->heading.quantity != QUANTITY_LOAD && cell_number(cell, &now) && !now.unit &&
           cell_number(column->last, &before) && now.number < before.number / 5 &&
           now.number * 8 < column->survey.highest;
}

static int check_celsius(struct csv_table *table, struct error *error)
{
    int index = table->chosen[QUANTITY_TEMP];
    struct reading reading;
    if (index == NO_COLUMN)
        return 0;
    struct column *column = &table->columns[index];
    const char *cell = csv_row_cell(&table->row, (size_t)index);
    if (column->stated || (column->unit && !unit_is(column->unit, "C")) || !cell_number(cell, &reading) ||
        reading.unit)
        return 0;
    /* Past 260 it is a sensor's way to say nothing, unless the column has never held anything else. */
    bool hot = reading.number > HOTTEST_C && (reading.number < 260 || column->survey.lowest > HOTTEST_C);
    column->too_hot = hot ? column->too_hot + 1 : 0;
    if (column->too_hot < HOT_ROWS && column->too_hot < table->surveyed_rows)
        return 0;
    char title[ID_SIZE];
    return import_fail(table->import, error,
                       "\"%.40s\" in %s is too hot to be Celsius; say --columns temp-unit=F, K, mC or C",
                       cell, csv_column_title(table, index, title));
}

static const char *meaning(const struct column *column)
{
    const struct column_survey *survey = &column->survey;
    const struct unit *unit = survey->unit && !column->stated ? survey->unit : column->unit;
    if (column->heading.quantity == QUANTITY_FLAGS)
        return column->role == ROLE_THROTTLE_RAW    ? "Raspberry Pi flags"
               : column->role == ROLE_THROTTLE_HEAT ? "yes or no, taken as heat"
                                                    : "yes or no, for under-voltage";
    if (column->role == ROLE_SOC_CLOCK && !column->stated)
        return survey->highest < 10    ? "GHz"
               : survey->highest < 1e4 ? "MHz"
               : survey->highest < 1e7 ? "kHz"
                                       : "Hz";
    return unit ? unit->name : role_infos[column->role].unit;
}

static void say_columns(const struct csv_table *table)
{
    char text[TEXT_SIZE] = "", title[ID_SIZE];
    const int *chosen = table->chosen;
    if (chosen[QUANTITY_DATE] != NO_COLUMN)
        text_append(text, sizeof text, "date: %s, ", csv_column_title(table, chosen[QUANTITY_DATE], title));
    if (table->options.interval_ms)
        text_append(text, sizeof text, "time: a row every %g s", (double)table->options.interval_ms / 1000);
    else
        text_append(text, sizeof text, "time: %s (%s)", csv_column_title(table, chosen[QUANTITY_TIME], title),
                    log_time_meaning(&table->times));
    for (enum quantity quantity = QUANTITY_TEMP; quantity < NAMED_QUANTITIES; quantity++)
        if (chosen[quantity] != NO_COLUMN)
            text_append(text, sizeof text, ", %s: %s (%s)", quantity_names[quantity],
                        csv_column_title(table, chosen[quantity], title),
                        meaning(&table->columns[chosen[quantity]]));
    for (int i = 0; i < (int)table->width; i++) {
        const struct column *column = &table->columns[i];
        enum quantity quantity = column->heading.quantity;
        bool extra_flag = quantity == QUANTITY_FLAGS && chosen[quantity] != i;
        if (column->role != ROLE_OTHER &&
            (extra_flag || quantity == QUANTITY_POWER || column->role == ROLE_POWER_INPUT))
            text_append(text, sizeof text, ", %s: %s (%s)", quantity_names[quantity],
                        csv_column_title(table, i, title), meaning(column));
    }
    stream_fact(&table->import->stream, FACT_FILE_COLUMNS, NULL, "%s%s", text, table->remarks);
}

static void say_machine(const struct csv_table *table)
{
    struct stream *stream = &table->import->stream;
    int clock = table->chosen[QUANTITY_CLOCK];
    for (size_t i = 0; table->format && i < table->width; i++)
        if (heading_is_of_pc(table->columns[i].name))
            stream_fact(stream, FACT_BOARD_FAMILY, NULL, "x86");
    if (clock != NO_COLUMN &&
        (table->columns[clock].heading.requested || (table->format && table->format->clock_is_request)))
        stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "cpufreq");
}

static bool is_our_own(const struct csv_table *table)
{
    for (size_t i = 0; i < table->width; i++)
        if (pattern_rank("soc.temp|soc.clock|throttle.heat|throttle.raw", table->columns[i].name))
            return true;
    return false;
}

static void declare(struct csv_table *table)
{
    struct stream *stream = &table->import->stream;
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "%s", table->format ? table->format->name : "CSV");
    say_columns(table);
    say_machine(table);
    if (is_our_own(table))
        stream_fact(stream, FACT_FILE_VERDICT, NULL, CSV_VERDICT_UNREAD);
    if (table->chosen[QUANTITY_FLAGS] != NO_COLUMN)
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the log's column of flags");
    for (size_t i = 0; i < table->width; i++) {
        struct column *column = &table->columns[i];
        size_t known = stream->model.series_count;
        int series =
            column->role == ROLE_OTHER ? -1 : import_series(table->import, column->role, column->instance);
        /* Of two with one name the first counts, but any column of flags can raise its flag. */
        column->series = series == (int)known || column->heading.quantity == QUANTITY_FLAGS ? series : -1;

        const struct column_survey *survey = &column->survey;
        struct reading mean = {.number = survey->sum / (double)survey->numbers, .unit = survey->unit};
        if (column->role == ROLE_TEMP && column->heading.ambient && !isnan(convert(column, &mean)))
            stream_fact(stream, FACT_RUN_AMBIENT_C, NULL, "%.1f", convert(column, &mean));
    }
}

static bool says_yes(const struct csv_table *table, enum role role, bool of_heat)
{
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (column->role == role && (!of_heat || column->heading.heat) &&
            cell_answer(csv_cell(table, i)) == ANSWER_YES)
            return true;
    }
    return false;
}

/* A Pi says "throttled" during under-voltage too, so then only a column that names heat means heat. */
static bool flag_is_raised(const struct csv_table *table, enum role role)
{
    bool undervoltage = says_yes(table, ROLE_THROTTLE_UNDERVOLTAGE, false);
    return role == ROLE_THROTTLE_UNDERVOLTAGE ? undervoltage : says_yes(table, role, undervoltage);
}

static void say_row(struct csv_table *table)
{
    struct import *import = table->import;
    stream_clear(&import->stream);
    for (size_t i = 0; i < table->width; i++) {
        struct column *column = &table->columns[i];
        const char *cell = csv_cell(table, i);
        if (column->series < 0 || cell_is_blank(cell))
            continue;
        double number = read_cell(column, cell);
        if (column->role == ROLE_THROTTLE_RAW && !isnan(number))
            import_pi_flags(import, (unsigned)number);
        else if (column->heading.quantity == QUANTITY_FLAGS && !isnan(number))
            stream_set(&import->stream, column->series, flag_is_raised(table, column->role));
        else
            stream_set(&import->stream, column->series, number);
        if (isnan(number) && column->heading.quantity == QUANTITY_FLAGS)
            import_doubt(import);
        else if (isnan(number) && !column->instance[0])
            import_damaged(import);
        text_copy(column->last, sizeof column->last, cell);
    }
    if (table->flags_unreadable)
        stream_set_value(&import->stream, import_series(import, ROLE_THROTTLE_HEAT, ""), VALUE_STALE);
    if (table->row.stray_quote)
        import_damaged(import);
    stream_sample(&import->stream, false);
}

/* Returns 1 for a sample, 0 for a damaged row, or -errno. */
static int take_row(struct csv_table *table, struct error *error)
{
    if (looks_cut(table))
        return 0;
    char time[ID_SIZE];
    int result = check_celsius(table, error);
    if (result < 0 ||
        (result = log_time_advance(&table->times, csv_time_text(table, &table->row, time), error)) <= 0)
        return result;
    if (!table->samples++)
        declare(table);
    say_row(table);
    return 1;
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct csv_table *table = state;
    int result = table->import ? 0 : prepare(table, import, error);
    enum row_kind kind;
    while (result >= 0 && (result = csv_next_row(table, &kind, error)) > 0) {
        if (kind == ROW_DATA && (result = take_row(table, error)))
            break;
        if (kind != ROW_NOTHING)
            import_doubt(table->import);
    }
    if (!result && !table->samples)
        return import_fail_at(table->import, table->first_row_line, error, "no row can be read from here on");
    return result;
}

static void close_csv(void *state)
{
    struct csv_table *table = state;
    csv_row_free(&table->row);
    csv_row_free(&table->ahead);
    free(table->columns);
}

/* CSV has no mark of its own. This tells a row of it from a login banner, for a pipe that then pauses. */
static bool recognises(const char *line)
{
    return strpbrk(line, "0123456789") && (is_digit(line[line[0] == '"']) || strstr(line, "temp="));
}

const struct importer csv_importer = {recognises, next_sample, close_csv, sizeof(struct csv_table)};
