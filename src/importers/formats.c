#include "importers/formats.h"

#include "base/text.h"
#include "importers/line_log.h"

enum { MAX_LINES = 200, ROWS_OF_A_TABLE = 60 };

static const struct importer *const importers[] = {&recording_importer, &stressberry_importer,
                                                   &own_csv_importer};

static const struct line_format *const line_formats[] = {&bcmstat_format, &vcgencmd_format};

static const struct table_format table_formats[] = {
    {"s-tui", " Frequency:Avg Util:Avg ", "clock=Frequency:Avg,load=Util:Avg"},
};

const struct table_format *table_format_of(const char *heading)
{
    for (size_t i = 0; i < COUNT_OF(table_formats); i++)
        if (word_in(heading, table_formats[i].marks))
            return &table_formats[i];
    return NULL;
}

static const char *other_kind_of_file(const char *first_line)
{
    static const struct {
        const char *start, *advice;
    } kinds[] = {
        {"PK\3\4", "this is a zip archive or a spreadsheet; unpack it, or save it as CSV"},
        {"\xd0\xcf\x11\xe0", "this is a spreadsheet; save it as CSV"},
        {"\3757zXZ", "this is packed with xz, and only gzip is read; unpack it, or pipe it through xzcat"},
        {"\x28\xb5\x2f\xfd", "this is packed with zstd, and only gzip is read; pipe it through zstdcat"},
        {"BZh9", "this is packed with bzip2, and only gzip is read; pipe it through bzcat"},
        {"\x1f\x8b", "this is packed with gzip twice; pipe it through zcat"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_starts(first_line, kinds[i].start))
            return kinds[i].advice;
    return NULL;
}

int recognise_format(struct import *import, const struct importer **importer, struct error *error)
{
    struct lines *lines = &import->lines;
    bool empty = true;
    int result = 1, rows = 0;
    lines_mark(lines);
    for (int count = 0; count < MAX_LINES && !*importer && !lines_lookahead_full(lines); count++) {
        if ((result = import_line(import, error)) <= 0)
            break;
        const char *advice = count ? NULL : other_kind_of_file(lines->text);
        if (advice)
            return import_fail_at(import, 0, error, "%s", advice);
        const char *line = text_trim(import_plain_line(import));
        empty = empty && !line[0];
        for (size_t i = 0; i < COUNT_OF(importers) && !*importer; i++)
            if (importers[i]->recognises(line))
                *importer = importers[i];
        for (size_t i = 0; i < COUNT_OF(line_formats) && !*importer; i++)
            if (line_formats[i]->recognises(line))
                *importer = &line_log_importer, import->line_format = line_formats[i];
        /* A line of one format within another, such as a stray reply in a table, must not decide. */
        if (!*importer && csv_importer.recognises(line) && (++rows == ROWS_OF_A_TABLE || !lines_ready(lines)))
            break;
    }
    lines_rewind(lines);
    if (result < 0)
        return result;
    if (!result && empty)
        return import_fail_at(import, 0, error, "the file is empty");
    /* Names given by the user overrule those of our own CSV. */
    if (!*importer || (*importer == &own_csv_importer && import->columns))
        *importer = &csv_importer;
    return 0;
}
