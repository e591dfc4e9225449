#include "importers/formats.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/line_log.h"

enum { MAX_LINES = 200, ROWS_OF_A_TABLE = 60, MAX_PATTERNS = 16 };

/* The names are those of --columns format=NAME. */
static const struct format {
    const char *name;
    const struct importer *importer;
    const struct line_format *lines;
} formats[] = {
    {"recording", &recording_importer},
    {"stressberry", &stressberry_importer},
    {"export", &own_csv_importer},
    {"sbc-bench", &sbc_bench_importer},
    {"armbianmonitor", &line_log_importer, &monitor_format},
    {"bcmstat", &line_log_importer, &bcmstat_format},
    {"tegrastats", &line_log_importer, &tegrastats_format},
    {"loop", &line_log_importer, &shell_loop_format},
};

static const struct table_format table_formats[] = {
    {"s-tui", "*Frequency:Avg*|*Util:Avg*", "clock=Frequency:Avg,load=Util:Avg", .clock_is_request = true},
    {"turbostat", "*Bzy_MHz*", "time=Time_Of_Day_Seconds,temp=PkgTmp|CoreTmp,clock=Bzy_MHz,load=Busy%|%Busy",
     .closed = true, .key_heading = "CPU|Core|Package", .key_cell = "-"},
    {"powerstat", "*Ctxt/s*IRQ/s*",
     "time=Time,temp=x86_pk|cpu?th*|soc?th*|TCPU|bigcor|cpu*-t*|acpitz,clock=Avg Freq|CPU "
     "Freq,load=Idle,load-unit=idle",
     .closed = true, .clock_is_request = true, .key_heading = "Time", .key_cell = "*[0-9]:[0-9]*"},
    {"glances", "*cpu[._]cpucore*|*sensors[._]*[._]value*",
     "time=timestamp,temp=*package id*value|*tctl*value|*cpu?therm*value|*soc?therm*value|*core "
     "0?value|sensors?cpu?value,"
     "clock=*cpu_hz_current,load=cpu?total",
     .closed = true, .clock_is_request = true},
    {"home-assistant", "*entity_id*last_changed*|*last_changed*entity_id*", "time=last_changed",
     .key_heading = "entity_id", .value_heading = "state"},
};

int pattern_rank(const char *patterns, const char *text)
{
    char copy[TEXT_SIZE], *list[MAX_PATTERNS];
    size_t count = split_words(text_copy(copy, sizeof copy, patterns), "|", list, MAX_PATTERNS);
    for (size_t i = 0; i < count; i++)
        if (fnmatch(list[i], text, FNM_CASEFOLD) == 0)
            return (int)(count - i);
    return 0;
}

bool heading_is_of_pc(const char *heading)
{
    return pattern_rank("Bzy_MHz|x86_pk|pkg-0|*package id*|Temp:PackageId*|*[:._]Tctl*", heading);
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

/* What the first lines have shown. */
struct search {
    struct import *import;
    const struct importer *importer;
    const char *wanted; /* the user's word, or "" */
    int loop_lines[LOOP_LINE_KINDS];
};

static void choose(struct search *search, const struct format *format)
{
    search->importer = format->importer;
    search->import->line_format = format->lines;
}

static bool may_be(const struct search *search, const char *name)
{
    return !search->importer && (!search->wanted[0] || strcasecmp(search->wanted, name) == 0);
}

static void consider_line(struct search *search, const char *line)
{
    /* A comparison may hold a recording beside the files that --columns is meant for. */
    if (recording_importer.recognises(line))
        search->importer = &recording_importer;
    if (import_is_prompt(line))
        return;
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++)
        if (may_be(search, format->name) &&
            (format->lines ? format->lines->recognises : format->importer->recognises)(line))
            choose(search, format);
    for (size_t i = 0; i < COUNT_OF(table_formats) && !is_digit(line[0]); i++)
        if (may_be(search, table_formats[i].name) && pattern_rank(table_formats[i].marks, line) &&
            !strstr(line, " --")) {
            search->importer = &csv_importer;
            search->import->table_format = &table_formats[i];
            search->import->headings_line = search->import->lines.place.number;
        }
    /* One lone time or temperature may be a table's title. */
    search->loop_lines[shell_loop_line_kind(line)]++;
    if (may_be(search, "loop") && search->loop_lines[LOOP_LINE_TIME] > 1 &&
        search->loop_lines[LOOP_LINE_READING] > 1)
        choose(search, &formats[COUNT_OF(formats) - 1]);
}

/* For a format that the user named, though no line bears its mark. */
static int obey(struct search *search, struct error *error)
{
    char names[TEXT_SIZE] = "csv";
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (may_be(search, formats[i].name))
            choose(search, &formats[i]);
        text_append(names, sizeof names, ", %s", formats[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(table_formats); i++) {
        if (may_be(search, table_formats[i].name))
            search->importer = &csv_importer, search->import->table_format = &table_formats[i];
        text_append(names, sizeof names, ", %s", table_formats[i].name);
    }
    if (search->importer || may_be(search, "csv"))
        return 0;
    return fail(error, EINVAL, "--columns: format is one of %s; not \"%s\"", names, search->wanted);
}

int recognise_format(struct import *import, const struct importer **importer, struct error *error)
{
    struct lines *lines = &import->lines;
    struct column_options options;
    struct search search = {import, .wanted = options.format};
    bool empty = true;
    int result = column_options_parse(&options, import->columns, error), rows = 0;
    lines_mark(lines);
    for (int count = 0; result >= 0 && count < MAX_LINES && !search.importer && !lines_lookahead_full(lines);
         count++) {
        if ((result = import_line(import, error)) <= 0)
            break;
        const char *advice = count ? NULL : other_kind_of_file(lines->text);
        if (advice)
            return import_fail_at(import, 0, error, "%s", advice);
        const char *line = line_log_text(import);
        empty = empty && !line[0];
        consider_line(&search, line);
        /* A line of one format within another, such as a stray reply in a table, must not decide. */
        if (!search.importer && csv_importer.recognises(line) &&
            (++rows == ROWS_OF_A_TABLE || !lines_ready(lines)))
            break;
    }
    lines_rewind(lines);
    if (!result && empty)
        return import_fail_at(import, 0, error, "the file is empty");
    if (result < 0 || (options.format[0] && (result = obey(&search, error)) < 0))
        return result;
    /* Names given by the user overrule those of our own CSV. */
    bool overruled = search.importer == &own_csv_importer && import->columns && !options.format[0];
    *importer = search.importer && !overruled ? search.importer : &csv_importer;
    return 0;
}
