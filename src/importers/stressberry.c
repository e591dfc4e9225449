/* stressberry's YAML: a name, and a list each of times, temperatures, clocks and ambient temperatures. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/text.h"
#include "importers/cell.h"
#include "importers/import.h"
#include "importers/load_span.h"

/* The lists come one after another, so all are held. A run at stressberry's 2 s makes 43,200 rows a day. */
enum { MAX_ROWS = 100000, MAX_DEPTH = 16 };
enum list { LIST_TIME, LIST_TEMP, LIST_CLOCK, LIST_AMBIENT, LIST_COUNT };

static const char *const list_keys[LIST_COUNT] = {"time", "temperature", "cpu frequency", "ambient"};

struct numbers {
    double *values;
    size_t count;
    int64_t line; /* of its key, or 0 */
};

struct stressberry {
    struct import *import;
    struct numbers lists[LIST_COUNT];
    char name[TEXT_SIZE];
    bool has_load;
    struct load_span load;
    size_t next_row;

    /* While parsing. */
    yaml_parser_t parser;
    const char *unread;
    int read_result;
    struct error *error;
    int depth;
    char key[ID_SIZE];
    bool at_value, in_yaml;
};

static bool recognises(const char *line)
{
    if (line[0] == '#')
        return strstr(line, "created by stressberry");
    bool object = line[0] == '{';
    line += strspn(line, "{\"' ");
    for (enum list list = 0; list < LIST_COUNT; list++) {
        if (!text_starts(line, list_keys[list]))
            continue;
        const char *rest = line + strlen(list_keys[list]);
        rest += strspn(rest, "\"'");
        return *rest == ':' && strchr("[&", rest[1 + strspn(rest + 1, " ")]);
    }
    return object && strstr(line, "temperature\": [");
}

/* In a terminal's log, the file lies between what comes before its first key and the next prompt. */
static bool is_yaml(struct stressberry *log, const char *line)
{
    const char *text = line + strspn(line, " \t");
    bool outside = import_is_prompt(text) || text_starts(text, "```");
    bool starts = !outside && (recognises(text) || text[0] == '{' || text_starts(text, "name:"));
    log->in_yaml = starts || (log->in_yaml && !outside);
    return log->in_yaml;
}

static int feed_parser(void *context, unsigned char *out, size_t size, size_t *length)
{
    struct stressberry *log = context;
    struct import *import = log->import;
    *length = 0;
    if (!log->unread || !*log->unread) {
        if ((log->read_result = import_line(import, log->error)) <= 0)
            return !log->read_result;
        bool wanted = is_yaml(log, import_plain_line(import));
        buffer_text(&import->plain, "\n");
        log->unread = wanted ? import->plain.data : "\n";
    }
    *length = strnlen(log->unread, size);
    memcpy(out, log->unread, *length);
    log->unread += *length;
    return 1;
}

static struct numbers *current_list(struct stressberry *log)
{
    for (enum list list = 0; list < LIST_COUNT; list++)
        if (text_is(log->key, list_keys[list]))
            return &log->lists[list];
    return NULL;
}

static int add_number(struct stressberry *log, struct numbers *list, const char *text, int64_t line)
{
    enum { STEP = 4096 };
    struct reading reading = {.number = NAN};
    if (!cell_is_blank(text) && !word_in(text, " ~ .nan .NaN ") && !cell_number(text, &reading))
        return import_fail_at(log->import, line, log->error, "\"%.40s\" in \"%s\" is not a number", text,
                              log->key);
    if (list->count == MAX_ROWS)
        return import_fail_at(log->import, line, log->error, "more than %d rows, which is the limit",
                              MAX_ROWS);
    if (list->count % STEP == 0)
        list->values = must_resize(list->values, list->count + STEP, sizeof *list->values);
    list->values[list->count++] =
        reading.unit ? reading.number * reading.unit->scale + reading.unit->offset : reading.number;
    return 0;
}

static int take_scalar(struct stressberry *log, const char *text, int64_t line)
{
    if (log->depth == 1 && !log->at_value) {
        text_copy(log->key, sizeof log->key, text);
        struct numbers *list = current_list(log);
        if (list && list->line)
            return import_fail_at(
                log->import, line, log->error,
                "\"%s\" comes twice; if a second run starts here, give it a file of its own", text);
        if (list)
            list->line = line;
        log->at_value = true;
        return 0;
    }
    struct numbers *list = current_list(log);
    log->at_value = log->depth > 1;
    if (log->depth == 1 && text_is(log->key, "name"))
        text_copy(log->name, sizeof log->name, text);
    if (!list || (log->depth == 1 && !text[0]))
        return 0;
    return add_number(log, list, text, line);
}

static int take_event(struct stressberry *log, const yaml_event_t *event)
{
    int64_t line = (int64_t)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(log, (const char *)event->data.scalar.value, line);
    case YAML_ALIAS_EVENT:
        return import_fail_at(log->import, line, log->error,
                              "YAML aliases are not read; stressberry writes none");
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        if (++log->depth > MAX_DEPTH)
            return import_fail_at(log->import, line, log->error,
                                  "nested more than %d deep, which is the limit", MAX_DEPTH);
        if (log->depth == 2 && event->type == YAML_MAPPING_START_EVENT && current_list(log))
            return import_fail_at(log->import, line, log->error, "\"%s\" is not a list of numbers", log->key);
        return 0;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        log->at_value = --log->depth > 1;
        return 0;
    default:
        return 0;
    }
}

static int parse(struct stressberry *log)
{
    if (!yaml_parser_initialize(&log->parser))
        return fail(log->error, ENOMEM, "out of memory");
    yaml_parser_set_input(&log->parser, feed_parser, log);
    int result = 0;
    for (bool ended = false; !ended && !result;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&log->parser, &event)) {
            int64_t line = log->parser.error == YAML_READER_ERROR
                               ? log->import->lines.place.number
                               : (int64_t)log->parser.problem_mark.line + 1;
            result = log->read_result < 0 ? log->read_result
                                          : import_fail_at(log->import, line, log->error,
                                                           "not valid YAML: %s", log->parser.problem);
            break;
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        result = take_event(log, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&log->parser);
    return result;
}

static int check_lists(const struct stressberry *log)
{
    const struct numbers *times = &log->lists[LIST_TIME];
    for (enum list list = 0; list < LIST_COUNT; list++) {
        const struct numbers *numbers = &log->lists[list];
        if (!numbers->count && list <= LIST_TEMP)
            return import_fail_at(log->import, numbers->line, log->error,
                                  "this stressberry log has no \"%s\" list; is it cut short?",
                                  list_keys[list]);
        if (numbers->count && numbers->count != times->count && list != LIST_AMBIENT)
            return import_fail_at(log->import, numbers->line, log->error,
                                  "\"%s\" has %zu values and \"time\" has %zu, so they cannot be paired; "
                                  "is the file cut short?",
                                  list_keys[list], numbers->count, times->count);
    }
    for (size_t i = 0; i < times->count; i++)
        if (!(fabs(times->values[i]) * 2000 < (double)MAX_TIME_MS) ||
            (i && times->values[i] < times->values[i - 1]))
            return import_fail_at(log->import, times->line, log->error,
                                  "value %zu of \"time\" is missing, out of range or before the one above it",
                                  i + 1);
    return 0;
}

/* Makes sentinels missing. stressberry writes an ambient of 0 until its sensor first answers. */
static void tidy_lists(struct stressberry *log)
{
    for (enum list list = LIST_TEMP; list < LIST_COUNT; list++) {
        for (size_t i = 0; i < log->lists[list].count; i++) {
            double *value = &log->lists[list].values[i];
            if (list == LIST_CLOCK)
                *value = cell_clock_mhz(*value);
            else if (!import_plausible_c(*value) || (list == LIST_AMBIENT && *value == 0))
                *value = NAN;
        }
    }
}

static void begin(struct stressberry *log)
{
    struct stream *stream = &log->import->stream;
    const struct numbers *ambient = &log->lists[LIST_AMBIENT];
    stream_begin(stream, (struct begin){.wall_ms = TIME_UNKNOWN});
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "stressberry");
    stream_fact(stream, FACT_RUN_LABEL, NULL, "%s", log->name);

    double sum = 0;
    int known = 0;
    for (size_t i = 0; i < ambient->count; i++)
        if (!isnan(ambient->values[i]))
            sum += ambient->values[i], known++;
    if (known)
        stream_fact(stream, FACT_RUN_AMBIENT_C, NULL, "%.1f", sum / known);
    log->has_load = load_span_find(log->lists[LIST_TEMP].values, log->lists[LIST_CLOCK].values,
                                   log->lists[LIST_TIME].count, &log->load);
}

static void say_row(struct stressberry *log, size_t row)
{
    struct stream *stream = &log->import->stream;
    const struct numbers *lists = log->lists;
    stream->now_ms = llround((lists[LIST_TIME].values[row] - lists[LIST_TIME].values[0]) * 1000);
    if (log->has_load && row == log->load.start)
        stream_event(stream, EVENT_LOAD_START, "inferred", 0, "load started (inferred from the readings)");
    if (log->has_load && row == log->load.stop)
        stream_event(stream, EVENT_LOAD_STOP, "inferred", 0, "load stopped (inferred from the readings)");
    stream_put(stream, ROLE_SOC_TEMP, NULL, lists[LIST_TEMP].values[row]);
    if (lists[LIST_CLOCK].count)
        stream_put(stream, ROLE_SOC_CLOCK, NULL, lists[LIST_CLOCK].values[row]);
    if (lists[LIST_AMBIENT].count == lists[LIST_TIME].count)
        stream_put(stream, ROLE_TEMP, "ambient", lists[LIST_AMBIENT].values[row]);
    stream_sample(stream, false);
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct stressberry *log = state;
    if (!log->import) {
        log->import = import;
        log->error = error;
        int result = parse(log);
        if (result < 0 || (result = check_lists(log)) < 0)
            return result;
        tidy_lists(log);
        begin(log);
    }
    if (log->next_row == log->lists[LIST_TIME].count)
        return 0;
    say_row(log, log->next_row++);
    return 1;
}

static void close_stressberry(void *state)
{
    struct stressberry *log = state;
    for (enum list list = 0; list < LIST_COUNT; list++)
        free(log->lists[list].values);
}

const struct importer stressberry_importer = {recognises, next_sample, close_stressberry,
                                              sizeof(struct stressberry)};
