/* The CSV that `soaktop export` and `soaktop log --format csv` write, also after a spreadsheet has saved it.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/beat.h"
#include "importers/csv_row.h"
#include "importers/log_time.h"
#include "importers/own_events.h"
#include "recording/decoder.h"
#include "recording/format.h"

enum { NO_COLUMN = -1, DAY_MS = 86400000, MAX_MISDATED = 3, HOTTEST_C = 1000 /* past any sensor: a sum */ };

struct own_column {
    int series;          /* or -1 */
    enum fact_kind fact; /* or FACT_OTHER */
};

struct own_csv {
    struct import *import;
    struct csv_row headings, row, ahead;
    struct own_column *columns;
    int time, elapsed, temp, loads, events, records;
    bool has_times, keeps_empty_cells;
    size_t shortest; /* of the whole rows so far, in cells; or 0 */
    json_t *carried; /* the row's cell of records, or NULL */
    struct beat beat;
    int misdated; /* rows, without a break */
    char separator;
    char decimal_mark;
    char last_loads[TEXT_SIZE];
};

/* Other logs have a column of that name too, but not beside our last two or one of our series. */
static bool recognises(const char *line)
{
    const char *elapsed = strcasestr(line, "elapsed_s");
    const char *after = elapsed ? elapsed + strlen("elapsed_s") : NULL;
    return after && strchr("\",;\t", after[strspn(after, " ")]) &&
           ((strcasestr(line, "loads") && strcasestr(line, "events")) || strcasestr(line, "soc.temp") ||
            strcasestr(line, "soc.clock") || strcasestr(line, "throttle.heat"));
}

/* A text that a spreadsheet would take for a formula was written with an apostrophe before it. */
static const char *unguarded(const char *cell)
{
    return cell + (cell[0] == '\'');
}

static int column_named(const struct own_csv *csv, const char *name)
{
    for (size_t i = 0; i < csv->headings.count; i++)
        if (text_is(csv->headings.cells[i], name))
            return (int)i;
    return NO_COLUMN;
}

static int find_headings(struct own_csv *csv, struct error *error)
{
    struct import *import = csv->import;
    int result;
    while ((result = import_line(import, error)) > 0 && !recognises(text_trim(import_plain_line(import))))
        continue;
    if (result < 0)
        return result;
    const char *line = import_plain_line(import), *separator = strpbrk(line, ",;\t");
    csv->separator = *(separator ? separator : ",");
    csv_row_split(&csv->headings, line, csv->separator);
    if (csv->headings.too_wide)
        return import_fail(import, error, "more than %d columns, which is the limit", MAX_COLUMNS);
    /* An instance may have capitals of its own, but no metric has. */
    for (size_t i = 0; i < csv->headings.count; i++) {
        char *heading = csv->headings.cells[i];
        if (strcspn(heading, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") < strcspn(heading, "["))
            text_lower(heading);
    }
    csv->time = column_named(csv, "time");
    csv->elapsed = column_named(csv, "elapsed_s");
    csv->temp = column_named(csv, "soc.temp");
    csv->loads = column_named(csv, "loads");
    csv->events = column_named(csv, "events");
    csv->records = column_named(csv, "records");
    return csv->elapsed == NO_COLUMN ? import_fail(import, error, "no column is called elapsed_s") : 0;
}

static struct begin begin_at(const char *time, int64_t t_ms)
{
    struct stamp stamp;
    if (!stamp_parse(time, &stamp) || stamp.clock_fields != 3)
        return (struct begin){.wall_ms = TIME_UNKNOWN};
    if (stamp.orders != ANY_ORDER || stamp.days[ORDER_DMY] != stamp.days[ORDER_MDY])
        return (struct begin){.wall_ms = ((stamp.clock_ms - t_ms) % DAY_MS + DAY_MS) % DAY_MS};
    return (struct begin){stamp.days[0] * DAY_MS + stamp.clock_ms - stamp.utc_offset_s * INT64_C(1000) - t_ms,
                          stamp.utc_offset_s};
}

/* The first row's records name each series whose origin is not its role's. */
static enum origin origin_of(const struct own_csv *csv, const char *id, enum origin usual)
{
    for (size_t i = 0; i < json_array_size(csv->carried); i++) {
        const json_t *object = json_array_get(csv->carried, i);
        if (!text_is(json_string_value(json_object_get(object, "id")), id))
            continue;
        for (enum origin origin = 0; origin < ORIGIN_COUNT; origin++)
            if (text_is(json_string_value(json_object_get(object, "origin")), origin_names[origin]))
                return origin;
    }
    return usual;
}

static void begin(struct own_csv *csv, int64_t t_ms)
{
    struct stream *stream = &csv->import->stream;
    stream_begin(stream, begin_at(csv_row_cell(&csv->row, (size_t)csv->time), t_ms));
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "soaktop CSV");
    stream_fact(stream, FACT_FILE_COLUMNS, NULL, "time: \"elapsed_s\" (s), and each series by its id");
    csv->columns = must_alloc(csv->headings.count, sizeof *csv->columns);
    for (size_t i = 0; i < csv->headings.count; i++) {
        const char *id = unguarded(csv->headings.cells[i]);
        enum role role = role_of_id(id);
        const struct role_info *info = &role_infos[role];
        struct series series = {.id = id,
                                .unit = info->unit,
                                .decimals = info->decimals,
                                .kind = info->kind,
                                .origin = origin_of(csv, id, info->origin)};
        csv->columns[i].series = role == ROLE_OTHER ? -1 : stream_declare(stream, &series);
        csv->columns[i].fact = text_starts(id, "run.") ? fact_kind_of_key(id) : FACT_OTHER;
    }
}

/* We write no thousands marks, so a lone mark is the decimal one unless the file has shown another. */
static double number_in(struct own_csv *csv, const char *cell)
{
    struct reading reading;
    if (!cell_number(cell, &reading))
        return NAN;
    if (reading.mark && !reading.mark_may_group)
        csv->decimal_mark = reading.mark;
    bool groups = reading.mark_may_group && csv->decimal_mark && reading.mark != csv->decimal_mark;
    return groups ? round(reading.number * 1000) : reading.number;
}

/* Reads one of "burn x4 | disk", and returns the rest. */
static const char *next_load(const char *list, struct running_load *load)
{
    size_t length = strcspn(list, "|");
    char text[ID_SIZE];
    char *name = text_trim(text_format(text, sizeof text, "%.*s", (int)length, list)),
         *count = strrchr(name, ' ');
    *load = (struct running_load){0};
    if (count && count[1] == 'x' && is_digit(count[2])) {
        long workers = strtol(count + 2, NULL, 10);
        load->workers = workers <= MAX_SERIES ? (int)workers : 0;
        *count = '\0';
    }
    text_clean(text_copy(load->name, sizeof load->name, name));
    return list + length + (list[length] == '|');
}

static void follow_loads(struct own_csv *csv, const char *list)
{
    struct stream *stream = &csv->import->stream;
    struct running_load load, other;
    if (strncmp(list, csv->last_loads, sizeof csv->last_loads - 1) == 0)
        return;
    for (const char *before = csv->last_loads; *before;) {
        before = next_load(before, &load);
        bool goes_on = false;
        for (const char *now = list; *now && !goes_on;) {
            now = next_load(now, &other);
            goes_on = text_is(other.name, load.name);
        }
        if (!goes_on && model_load(&stream->model, load.name))
            stream_event(stream, EVENT_LOAD_STOP, load.name, 0, "%s stopped", load.name);
    }
    for (const char *now = text_copy(csv->last_loads, sizeof csv->last_loads, list); *now;) {
        now = next_load(now, &load);
        const struct running_load *running = model_load(&stream->model, load.name);
        if (!running && load.name[0])
            stream_event(stream, EVENT_LOAD_START, load.name, load.workers, "%s started", load.name);
        else if (running && running->workers != load.workers)
            stream_event(stream, EVENT_LOAD_CHANGE, load.name, load.workers, "%s now x%d", load.name,
                         load.workers);
    }
}

static void say_fact(struct own_csv *csv, enum fact_kind kind, const char *cell)
{
    struct stream *stream = &csv->import->stream;
    if (kind == FACT_RUN_SIMULATED && text_starts(cell, "SIMULATED "))
        cell += strlen("SIMULATED ");
    if (kind != FACT_RUN_AMBIENT_C && kind != FACT_RUN_THROTTLE_C)
        stream_fact(stream, kind, NULL, "%s", cell);
    else if (!isnan(number_in(csv, cell)))
        stream_fact(stream, kind, NULL, "%g", number_in(csv, cell));
}

static int64_t time_in(struct own_csv *csv, const struct csv_row *row)
{
    double t_ms = round(number_in(csv, csv_row_cell(row, (size_t)csv->elapsed)) * 1000);
    return fabs(t_ms) < (double)MAX_TIME_MS ? (int64_t)t_ms : TIME_UNKNOWN;
}

static int64_t time_of(void *context, const char *line)
{
    struct own_csv *csv = context;
    csv_row_split(&csv->ahead, line, csv->separator);
    return time_in(csv, &csv->ahead);
}

static void load_records(struct own_csv *csv)
{
    const char *cell = csv_row_cell(&csv->row, (size_t)csv->records);
    json_decref(csv->carried);
    csv->carried = cell[0] ? json_loads(cell, 0, NULL) : NULL;
    if (cell[0] && !json_is_array(csv->carried))
        import_lost(csv->import, LOST_EVENT);
}

/* Says the row's records from `*at` on, up to the mark of its sample. Returns 0 or -errno. */
static int say_records(struct own_csv *csv, size_t *at, struct error *error)
{
    for (; *at < json_array_size(csv->carried) && !json_is_string(json_array_get(csv->carried, *at)); ++*at) {
        int decoded = decoder_take_lone(&csv->import->stream, json_array_get(csv->carried, *at), error);
        if (decoded < 0)
            return import_locate(csv->import, decoded, error);
        if (decoded == DECODED_DAMAGED)
            import_lost(csv->import, LOST_EVENT);
    }
    return 0;
}

/* Returns whether a flag or a counter holds news. */
static bool take_cells(struct own_csv *csv)
{
    struct stream *stream = &csv->import->stream;
    bool news = false;
    for (size_t i = 0; i < csv->headings.count; i++) {
        const struct own_column *column = &csv->columns[i];
        const char *cell = csv_row_cell(&csv->row, i);
        if (column->series >= 0) {
            double number = number_in(csv, cell);
            news |= stream->model.series[column->series].kind != KIND_GAUGE && number > 0 &&
                    number != model_number_at(&stream->model, column->series);
            stream_set(stream, column->series, number);
            if (isnan(number) && !cell_is_blank(cell))
                import_lost(csv->import, LOST_EVENT);
        } else if (column->fact != FACT_OTHER && cell[0]) {
            say_fact(csv, column->fact, unguarded(cell));
        }
    }
    return news;
}

/* A spreadsheet may leave out the empty cells at the end of each row. */
static bool is_whole(struct own_csv *csv)
{
    const struct csv_row *row = &csv->row;
    enum line_end end = csv->import->lines.end;
    if (end == LINE_TORN || row->stray_quote || csv_row_width(row) > csv->headings.count)
        return false;
    if (row->count >= csv_row_width(&csv->headings))
        return true;
    if (end == LINE_WHOLE && !csv->keeps_empty_cells && (!csv->shortest || row->count < csv->shortest))
        csv->shortest = row->count;
    return !csv->keeps_empty_cells && csv->shortest && row->count >= csv->shortest;
}

/* A row of totals has a word or nothing where the others have their time. */
static bool is_totals(const struct own_csv *csv)
{
    return csv_row_is_summary(&csv->row) ||
           (csv->has_times && !csv_row_cell(&csv->row, (size_t)csv->time)[0] &&
            !csv_row_cell(&csv->row, (size_t)csv->records)[0]);
}

/* Returns 1 for a sample, 0 for a damaged row, or -errno. An export leaves out the events that are derived,
 * so in a CSV no witness stands in for a sample that is lost. */
static int take_row(struct own_csv *csv, struct error *error)
{
    struct import *import = csv->import;
    struct stream *stream = &import->stream;
    const struct csv_row *row = &csv->row;
    int64_t t_ms = time_in(csv, row);
    bool implausible = csv->columns && csv->temp != NO_COLUMN &&
                       number_in(csv, csv_row_cell(row, (size_t)csv->temp)) > HOTTEST_C;
    if (!is_whole(csv) || t_ms == TIME_UNKNOWN || implausible) {
        if (stream->model.ended)
            import_damaged(import);
        else
            import_lost(import, LOST_EVENT);
        return 0;
    }
    bool misdated = t_ms < stream->model.t_ms || beat_is_ahead(&csv->beat, import, t_ms);
    csv->misdated = misdated ? csv->misdated + 1 : 0;
    if (csv->misdated > MAX_MISDATED)
        return import_fail_at(import, import->lines.place.number - MAX_MISDATED, error,
                              "elapsed_s goes backwards; sort the rows, or give each run a file of its own");
    csv->keeps_empty_cells |= row->count > csv_row_width(row);
    csv->has_times |= csv_row_cell(row, (size_t)csv->time)[0];
    load_records(csv);
    if (!csv->columns)
        begin(csv, t_ms);

    size_t at = 0;
    int result = say_records(csv, &at, error);
    if (result < 0)
        return result;
    bool extra = text_is(json_string_value(json_array_get(csv->carried, at++)), RECORDS_EXTRA);
    bool news = take_cells(csv);
    stream->now_ms = misdated ? stream->now_ms : t_ms;
    const char *events = unguarded(csv_row_cell(row, (size_t)csv->events));
    if (!model_fact(&stream->model, FACT_FILE_VERDICT, NULL))
        own_events_say_verdict(stream, events);
    if (csv->records == NO_COLUMN)
        own_events_say_faults(stream, events);
    if (!misdated) {
        if (csv->records == NO_COLUMN)
            follow_loads(csv, unguarded(csv_row_cell(row, (size_t)csv->loads)));
        beat_follow(&csv->beat, import, t_ms);
        stream_sample(stream, extra);
    } else if (news) {
        import_lost(import, LOST_EVENT);
    } else {
        import_damaged(import);
    }
    result = say_records(csv, &at, error);
    return result < 0 ? result : !misdated;
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct own_csv *csv = state;
    csv->import = import;
    csv->beat.time_of = time_of;
    csv->beat.context = csv;
    int result = csv->separator ? 0 : find_headings(csv, error);
    while (result >= 0 && (result = csv_row_read(&csv->row, import, csv->separator, error)) > 0) {
        if (strcasecmp(csv_row_cell(&csv->row, (size_t)csv->elapsed), "elapsed_s") == 0)
            return import_fail(import, error, "a second run starts here; give it a file of its own");
        if (import->lines.end != LINE_TORN &&
            (!csv_row_width(&csv->row) || is_totals(csv) || import_is_prompt(import->plain.data)))
            continue;
        if ((result = take_row(csv, error)))
            return result;
    }
    return result || csv->columns ? result : import_fail(import, error, "no whole row follows the headings");
}

static void close_own_csv(void *state)
{
    struct own_csv *csv = state;
    csv_row_free(&csv->headings);
    csv_row_free(&csv->row);
    csv_row_free(&csv->ahead);
    json_decref(csv->carried);
    free(csv->columns);
}

const struct importer own_csv_importer = {recognises, next_sample, close_own_csv, sizeof(struct own_csv)};
