#include "importers/line_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void introduce(const struct line_log *log)
{
    const struct line_format *format = log->import->line_format;
    const struct model *preamble = &log->preamble.model;
    struct stream *stream = &log->import->stream;
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "%s", format->name);
    if (format->introduce)
        format->introduce(log, stream);
    for (size_t i = 0; i < preamble->fact_count; i++)
        stream_fact_by_key(stream, preamble->facts[i].key, preamble->facts[i].value);
}

static void say_row(const struct line_log *log)
{
    struct stream *stream = &log->import->stream;
    stream_clear(stream);
    for (const struct log_reading *reading = log->readings; reading < log->readings + log->count; reading++)
        if (reading->role == ROLE_THROTTLE_RAW)
            import_pi_flags(log->import, (unsigned)reading->number);
        else if (reading->role != ROLE_OTHER)
            stream_put(stream, reading->role, reading->instance, reading->number);
    stream_sample(stream, false);
}

/* Returns 1 for a sample, 0 for none, or -errno. */
static int end_row(struct line_log *log, struct error *error)
{
    bool first = !log->times.begun;
    if (first && log->count && !log->time[0] && !log->times.interval_ms)
        return import_fail(
            log->import, error,
            "no time comes before these readings; give the time between them, as in --columns interval=2s");
    int result = log->count ? log_time_advance(&log->times, log->time, error) : 0;
    if (result > 0 && first)
        introduce(log);
    if (result > 0)
        say_row(log);
    else if (log->count)
        import_damaged(log->import);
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
    char *line = text_trim(import_plain_line(import));
    return import_locate(import, import->line_format->read(log, line, error), error);
}

/* As end_row(). */
static int take_line(struct line_log *log, struct error *error)
{
    int result = 0, kind = read_line(log, error);
    if (kind == ROW_NEXT && (result = end_row(log, error)) >= 0)
        kind = read_line(log, error);
    if (kind == ROW_DAMAGED)
        import_damaged(log->import);
    return kind < 0 ? kind : kind == ROW_DATA ? end_row(log, error) : result;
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
        result = end_row(log, error);
    return result || log->times.begun ? result : import_fail(import, error, "%s", log->lack);
}

static void close_log(void *state)
{
    struct line_log *log = state;
    stream_free(&log->preamble);
    free(log->state);
}

const struct importer line_log_importer = {NULL, next_sample, close_log, sizeof(struct line_log)};
