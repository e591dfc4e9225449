/* The output of `armbianmonitor -m` and `sbc-bench -m`: one table of the board's health, for as long as it
 * runs. */
#include "base/text.h"
#include "importers/health_table.h"

static bool recognises(const char *line)
{
    return health_is_headings(line) || health_looks_like_row(line);
}

static int read_line(struct line_log *log, char *line, struct error *error)
{
    (void)error;
    struct health_table *table = log->state;
    struct health_row row;
    enum row_kind kind = health_read(table, line, log->import->lines.end, &row);
    if (table->has_headings)
        log->lack = "no row below the headings can be read";
    if (kind == ROW_DATA) {
        log->count = health_readings(table, &row, log->readings);
        text_copy(log->time, sizeof log->time, row.time);
    }
    return kind;
}

static void introduce(const struct line_log *log, struct stream *stream)
{
    const struct health_table *table = log->state;
    stream_fact(stream, FACT_FILE_FORMAT, NULL, table->of_armbian ? "armbianmonitor" : "sbc-bench");
    health_introduce(table, stream);
}

const struct line_format monitor_format = {
    NULL,       "these rows of armbianmonitor or sbc-bench lack their headings, which start with \"Time\"",
    recognises, read_line,
    introduce,  sizeof(struct health_table)};
