#include "outputs/csv.h"

#include <stdlib.h>
#include <string.h>

#include "findings/describe.h"
#include "model/csv_verdict.h"
#include "outputs/csv_records.h"

/* Below the 32,767 characters that a spreadsheet's cell holds. */
enum { EVENTS_LIMIT = 30000 };

static const enum fact_kind fact_columns[] = {FACT_RUN_SIMULATED, FACT_RUN_LABEL, FACT_RUN_AMBIENT_C,
                                              FACT_RUN_THROTTLE_C, FACT_RUN_LIMITS};

struct csv {
    FILE *out;
    struct model columns; /* only its series are used */
    bool has_fact[COUNT_OF(fact_columns)];
    bool started;

    /* These follow the model, and are made again when its revision changes. */
    int *series_of_column;
    struct buffer fact_cells;
    unsigned revision;

    struct buffer row; /* the open row, up to its events; empty if there is none */
    int64_t row_ms;
    struct buffer row_events, later_events;

    bool needs_records, has_records;
    struct csv_records records;
};

struct csv *csv_new(FILE *out)
{
    struct csv *csv = must_alloc(1, sizeof *csv);
    csv->out = out;
    model_init(&csv->columns);
    return csv;
}

void csv_free(struct csv *csv)
{
    if (!csv)
        return;
    model_free(&csv->columns);
    free(csv->series_of_column);
    buffer_free(&csv->fact_cells);
    buffer_free(&csv->row);
    buffer_free(&csv->row_events);
    buffer_free(&csv->later_events);
    csv_records_free(&csv->records);
    free(csv);
}

static bool is_unusual(const struct series *series)
{
    return series->role != ROLE_OTHER && series->origin != role_infos[series->role].origin;
}

/* Whether a reader would learn of it only from the "records" column. */
static bool is_for_records(const struct record *record)
{
    if (record->type != RECORD_FACT)
        return record->type == RECORD_EVENT && !event_infos[record->event.kind].derived;
    for (size_t i = 0; i < COUNT_OF(fact_columns); i++)
        if (record->fact.kind == fact_columns[i])
            return false;
    return record->fact.kind != FACT_FILE_FORMAT && record->fact.kind != FACT_FILE_COLUMNS;
}

/* The "loads" column tells of an inferred load well enough. */
static bool needs_records(const struct record *record)
{
    if (record->type == RECORD_SERIES)
        return is_unusual(&record->series);
    return is_for_records(record) &&
           !(record->type == RECORD_EVENT && strcmp(record->event.subject, "inferred") == 0);
}

bool csv_needs_records(const struct csv *csv)
{
    return csv->needs_records;
}

bool csv_keep_records(struct csv *csv)
{
    csv->has_records = csv->needs_records;
    for (size_t i = 0; i < csv->columns.series_count; i++)
        if (is_unusual(&csv->columns.series[i]))
            csv_records_add(&csv->records, &(struct record){RECORD_SERIES, .series = csv->columns.series[i]});
    return csv->has_records;
}

void csv_add_fact(struct csv *csv, enum fact_kind kind, const char *value)
{
    csv->needs_records = true;
    csv_records_add(&csv->records,
                    &(struct record){RECORD_FACT, .fact = {fact_infos[kind].name, "", value, kind}});
}

bool csv_declare(struct csv *csv, const struct record *record)
{
    csv->needs_records = csv->needs_records || needs_records(record);
    if (record->type == RECORD_SERIES && model_find_id(&csv->columns, record->series.id) < 0) {
        if (csv->started)
            return false;
        model_apply(&csv->columns, record);
    }
    if (record->type == RECORD_FACT && !csv->started)
        for (size_t i = 0; i < COUNT_OF(fact_columns); i++)
            csv->has_fact[i] |= record->fact.kind == fact_columns[i];
    return true;
}

/* A spreadsheet runs a cell that starts like a formula, so an apostrophe goes first. One that is set to split
 * at semicolons would find a cell's start after each of those too. */
void csv_add_text(struct buffer *line, const char *text)
{
    static const char formula_starts[] = "=+-@";
    bool quoted = strpbrk(text, ",;\"") != NULL;
    buffer_text(line, quoted ? ",\"" : ",");
    if (text[0] && (strchr(formula_starts, text[0]) || text[0] == '\'' || text[0] == ' '))
        buffer_text(line, "'");
    for (const char *at = text; *at; at++) {
        buffer_add(line, at, 1);
        if (*at == '"')
            buffer_text(line, "\"");
        else if (*at == ';' && at[1] && strchr(formula_starts, at[1]))
            buffer_text(line, "'");
    }
    if (quoted)
        buffer_text(line, "\"");
}

static void write_header(struct csv *csv)
{
    struct buffer line = {0};
    buffer_text(&line, "time,elapsed_s");
    for (size_t i = 0; i < csv->columns.series_count; i++)
        csv_add_text(&line, csv->columns.series[i].id);
    for (size_t i = 0; i < COUNT_OF(fact_columns); i++)
        if (csv->has_fact[i])
            csv_add_text(&line, fact_infos[fact_columns[i]].name);
    fprintf(csv->out, "%s,loads,events%s\n", line.data, csv->has_records ? ",records" : "");
    buffer_free(&line);
    csv->started = true;
}

static void add_fact_cell(struct buffer *line, const struct model *model, enum fact_kind kind)
{
    const char *text = model_fact(model, kind, NULL);
    char cell[TEXT_SIZE + VALUE_TEXT] = "";
    if (kind == FACT_RUN_AMBIENT_C || kind == FACT_RUN_THROTTLE_C) {
        value_t value = value_from_number(model_fact_number(model, kind, NULL), 3);
        buffer_format(line, ",%s", value_text(cell, value, 3));
        return;
    }
    if (text)
        snprintf(cell, sizeof cell, "%s%s", kind == FACT_RUN_SIMULATED ? "SIMULATED " : "", text);
    csv_add_text(line, cell);
}

static void follow_model(struct csv *csv, const struct model *model)
{
    if (csv->series_of_column && csv->revision == model->revision)
        return;
    size_t count = csv->columns.series_count;
    csv->series_of_column = must_resize(csv->series_of_column, count, sizeof *csv->series_of_column);
    for (size_t i = 0; i < count; i++) {
        const char *id = csv->columns.series[i].id;
        bool in_place = i < model->series_count && strcmp(model->series[i].id, id) == 0;
        csv->series_of_column[i] = in_place ? (int)i : model_find_id(model, id);
    }
    buffer_clear(&csv->fact_cells);
    for (size_t i = 0; i < COUNT_OF(fact_columns); i++)
        if (csv->has_fact[i])
            add_fact_cell(&csv->fact_cells, model, fact_columns[i]);
    csv->revision = model->revision;
}

static void add_number_cell(struct buffer *line, value_t value, int decimals)
{
    char *cell = buffer_reserve(line, 1 + VALUE_TEXT);
    cell[0] = ',';
    line->length += 1 + strlen(value_text(cell + 1, value, decimals));
}

static void add_event(struct buffer *events, const char *text)
{
    static const char more[] = " | ...";
    if (!text || !text[0])
        return;
    if (events->length + strlen(text) < EVENTS_LIMIT)
        buffer_format(events, "%s%s", events->length ? " | " : "", text);
    else if (events->length < EVENTS_LIMIT + strlen(more))
        buffer_text(events, more);
}

void csv_mark_verdict(struct csv *csv, const char *verdict)
{
    buffer_format(&csv->later_events, CSV_VERDICT_MARK "%s", verdict);
}

static void open_row(struct csv *csv, const struct model *model)
{
    csv_flush(csv);
    if (!csv->started)
        write_header(csv);
    follow_model(csv, model);

    buffer_text(&csv->row, describe_date(model, model->t_ms).text);
    add_number_cell(&csv->row, model->t_ms, 3);
    for (size_t i = 0; i < csv->columns.series_count; i++) {
        int index = csv->series_of_column[i];
        if (index < 0)
            buffer_text(&csv->row, ",");
        else
            add_number_cell(&csv->row, model->values[index], model->series[index].decimals);
    }
    buffer_add(&csv->row, csv->fact_cells.data, csv->fact_cells.length);
    csv_add_text(&csv->row, describe_loads(model).text);

    struct buffer emptied = csv->row_events;
    csv->row_events = csv->later_events;
    csv->later_events = emptied;
    csv->row_ms = model->t_ms;
}

void csv_put(struct csv *csv, const struct model *model, const struct record *record)
{
    if (csv->has_records && is_for_records(record))
        csv_records_add(&csv->records, record);
    if (record->type == RECORD_SAMPLE) {
        open_row(csv, model);
        if (csv->has_records)
            csv_records_open(&csv->records, record->sample.extra);
    } else if (record->type == RECORD_EVENT && record->event.kind != EVENT_LOAD_PENDING) {
        bool in_row = csv->row.length && record->event.t_ms <= csv->row_ms && !csv->later_events.length;
        add_event(in_row ? &csv->row_events : &csv->later_events, record->event.text);
    }
}

void csv_flush(struct csv *csv)
{
    if (!csv->row.length)
        return;
    csv_add_text(&csv->row, csv->row_events.length ? csv->row_events.data : "");
    if (csv->has_records)
        csv_add_text(&csv->row, csv_records_close(&csv->records));
    buffer_text(&csv->row, "\n");
    fwrite(csv->row.data, 1, csv->row.length, csv->out);
    buffer_clear(&csv->row);
    buffer_clear(&csv->row_events);
}

void csv_finish(struct csv *csv)
{
    if (!csv->started)
        write_header(csv);
    add_event(&csv->row_events, csv->later_events.data);
    buffer_clear(&csv->later_events);
    csv_records_finish(&csv->records);
    csv_flush(csv);
}
