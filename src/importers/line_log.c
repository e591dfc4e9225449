#include "importers/line_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void introduce(const struct line_log *log)
{
    const struct line_format *format = log->import->line_format;
    const struct model *preamble = &log->preamble.model;
    struct stream *stream = &log->import->stream;
    if (format->name)
        stream_fact(stream, FACT_FILE_FORMAT, NULL, "%s", format->name);
    if (format->introduce)
        format->introduce(log, stream);
    for (size_t i = 0; i < preamble->fact_count; i++)
        stream_fact_by_key(stream, preamble->facts[i].key, preamble->facts[i].value);
}

void log_readings_put(struct import *import, const struct log_reading *readings, size_t count)
{
    struct stream *stream = &import->stream;
    stream_clear(stream);
    for (const struct log_reading *reading = readings; reading < readings + count; reading++)
        if (reading->role == ROLE_THROTTLE_RAW)
            import_pi_flags(import, (unsigned)reading->number);
        else if (reading->role != ROLE_OTHER)
            stream_set(stream, import_series(import, reading->role, reading->instance), reading->number);
}

char *line_log_text(struct import *import)
{
    char *line = text_trim(import_plain_line(import));
    size_t length = strlen(line);
    while (length && strchr(",;", line[length - 1]))
        line[--length] = '\0';
    if (length < 2 || line[0] != '"' || strchr(line + 1, '"') != line + length - 1)
        return line;
    line[length - 1] = '\0';
    return text_trim(line + 1);
}

/* Returns 1 for a sample, 0 for none, or -errno. */
static int end_row(struct line_log *log, bool last, struct error *error)
{
    bool first = !log->times.begun;
    if (first && log->count && !log->time[0] && !log->times.interval_ms)
        return import_fail(
            log->import, error,
            "no time comes with these readings; give the time between them, as in --columns interval=2s");
    int result = log->count ? log_time_advance(&log->times, log->time, error) : 0;
    /* A loop that prints the time after its readings may have been stopped between the two. */
    if (!result && last && log->count && !log->time[0])
        result = log_time_go_on(&log->times);
    if (result > 0 && first)
        introduce(log);
    if (result > 0) {
        log_readings_put(log->import, log->readings, log->count);
        stream_sample(&log->import->stream, false);
    } else if (log->count) {
        import_doubt(log->import);
    }
    memset(log->readings, 0, sizeof log->readings);
    log->count = 0;
    log->time[0] = '\0';
    return result;
}

static int read_line(struct line_log *log, struct error *error)
{
    struct import *import = log->import;
    if (import->lines.end == LINE_TORN)
        return ROW_DAMAGED;
    char *line = line_log_text(import);
    return import_is_prompt(line) ? ROW_NOTHING
                                  : import_locate(import, import->line_format->read(log, line, error), error);
}

/* As end_row(). */
static int take_line(struct line_log *log, struct error *error)
{
    int result = 0, kind = read_line(log, error);
    if (kind == ROW_NEXT && (result = end_row(log, false, error)) >= 0)
        kind = read_line(log, error);
    if (kind == ROW_DAMAGED)
        import_doubt(log->import);
    return kind < 0 ? kind : kind == ROW_DATA ? end_row(log, false, error) : result;
}

static int start(struct line_log *log, struct import *import, struct error *error)
{
    log->import = import;
    log->lack = import->line_format->lack;
    log->state = must_alloc(1, import->line_format->state_size);
    stream_init(&log->preamble, (struct sink){0});
    struct column_options options;
    int result = column_options_parse(&options, import->columns, error);
    log_time_init(&log->times, import, &options);
    return result;
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct line_log *log = state;
    int result = log->import ? 0 : start(log, import, error);
    while (!result && (result = import_line(import, error)) > 0)
        if ((result = take_line(log, error)))
            return result;
    if (!result)
        result = end_row(log, true, error);
    return result || log->times.begun ? result : import_fail(import, error, "%s", log->lack);
}

static void close_log(void *state)
{
    struct line_log *log = state;
    stream_free(&log->preamble);
    free(log->state);
}

const struct importer line_log_importer = {NULL, next_sample, close_log, sizeof(struct line_log)};
