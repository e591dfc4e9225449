/* The output of bcmstat.sh: facts about the board, then a table whose headings repeat.
 *
 * People strip its units, brackets and padding for a spreadsheet, so columns are found by counting words.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/line_log.h"

enum { MAX_WORDS = 64, UFT_LENGTH = 3 };
_Static_assert((int)MAX_WORDS < MAX_ROW_READINGS, "a row holds every column, and the flags");

struct bcmstat {
    struct log_reading columns[MAX_WORDS];
    size_t places[MAX_WORDS]; /* of each column among the words after the time and the flags */
    size_t column_count;
    bool has_headings, has_flags;
};

static bool is_headings(const char *line)
{
    if (!text_starts(line, "Time") || !strchr(" \t;", line[4]) || strchr(line, ',') || strstr(line, "Ctxt/s"))
        return false;
    return strstr(line, "Core Temp (Max)") || strstr(line, "H264") || strstr(line, "IRQ/s") ||
           strstr(line, " UFT ");
}

static bool recognises(const char *line)
{
    return text_starts(line, "HW Block: |") || is_headings(line);
}

static void add_column(struct bcmstat *bcmstat, size_t word, enum role role, const char *instance)
{
    struct log_reading *column = &bcmstat->columns[bcmstat->column_count];
    bcmstat->places[bcmstat->column_count++] = word;
    column->role = role;
    text_copy(column->instance, sizeof column->instance, instance);
}

static void take_headings(struct bcmstat *bcmstat, char *line)
{
    char *words[MAX_WORDS];
    size_t count = split_words(line, WORD_BREAKS "()", words, MAX_WORDS), at = 0;
    bcmstat->has_headings = true;
    bcmstat->has_flags = count > 1 && text_is(words[1], "UFT");
    bcmstat->column_count = 0;
    for (size_t i = 1 + bcmstat->has_flags; i < count; i++) {
        const char *word = words[i];
        if (word_in(word, " Temp B/s kB/s Free "))
            continue; /* the second word of a heading */
        if (i + 1 < count && text_is(words[i + 1], "Temp"))
            add_column(bcmstat, at, text_is(word, "PMIC") ? ROLE_TEMP : ROLE_SOC_TEMP,
                       text_is(word, "PMIC") ? "pmic" : "");
        else if (text_is(word, "ARM"))
            add_column(bcmstat, at, ROLE_SOC_CLOCK, "");
        else if (text_is(word, "%total"))
            add_column(bcmstat, at, ROLE_CPU_LOAD, "");
        else if (text_starts(word, "cpu") && is_digit(word[3]))
            add_column(bcmstat, at, ROLE_CPU_LOAD, word + 3);
        at += word_in(word, " GPUMem Malloc Reloc ") ? 2 : 1; /* "197M (83%)" */
    }
}

static const char *after(const char *line, const char *key)
{
    const char *found = strstr(line, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), " |") : NULL;
}

static void take_preamble(struct stream *facts, const char *line)
{
    const char *value;
    if ((value = after(line, "Max Freq:")) && is_digit(*value))
        stream_fact(facts, FACT_SOC_MAX_MHZ, NULL, "%ld", strtol(value, NULL, 10));
    if ((value = after(line, "Firmware:")))
        stream_fact(facts, FACT_BOARD_FIRMWARE, NULL, "%s", value);
    if ((value = after(line, "temp_limit=")) && is_digit(*value))
        stream_fact(facts, FACT_BOARD_SETTING, "temp_limit", "%ld", strtol(value, NULL, 10));
    if (text_starts(line, "Board:") && (value = after(line, "governor"))) {
        value += *value == '(';
        stream_fact(facts, FACT_BOARD_MODEL, NULL, "%.*s", (int)strcspn(value, ")"), value);
    }
}

static void introduce(const struct line_log *log, struct stream *stream)
{
    const struct bcmstat *bcmstat = log->state;
    stream_fact(stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "firmware");
    if (bcmstat->has_flags)
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the log's UFT column");
}

/* Capitals are now, small letters earlier, and a space neither. Returns what follows them. */
static char *take_flags(char *at, unsigned *flags)
{
    static const char letters[] = "UFTuft";
    for (; *at && (strchr(letters, *at) || strchr(" \t;", *at)); at++) {
        const char *letter = strchr(letters, *at);
        size_t index = letter ? (size_t)(letter - letters) : 0;
        unsigned flag = letter ? 1U << index % UFT_LENGTH : 0;
        *flags |= flag << PI_FLAG_HISTORY_SHIFT | (index < UFT_LENGTH ? flag : 0);
    }
    return at;
}

static bool is_plausible(enum role role, const struct reading *reading)
{
    enum quantity quantity = role == ROLE_SOC_CLOCK  ? QUANTITY_CLOCK
                             : role == ROLE_CPU_LOAD ? QUANTITY_LOAD
                                                     : QUANTITY_TEMP;
    if (reading->unit && reading->unit->quantity != quantity)
        return false;
    return quantity == QUANTITY_CLOCK ? reading->number > 0 : import_plausible_c(reading->number);
}

static enum row_kind take_row(struct line_log *log, char *line)
{
    const struct bcmstat *bcmstat = log->state;
    unsigned flags = 0;
    char *words[MAX_WORDS], *rest = line + strcspn(line, " \t;");
    if (!*rest)
        return ROW_DAMAGED;
    *rest++ = '\0';
    size_t count =
        split_words(bcmstat->has_flags ? take_flags(rest, &flags) : rest, WORD_BREAKS "()", words, MAX_WORDS);

    for (size_t i = 0; i < bcmstat->column_count; i++) {
        size_t place = bcmstat->places[i];
        struct reading reading;
        if (place >= count || !cell_number(words[place], &reading) ||
            !is_plausible(bcmstat->columns[i].role, &reading))
            return ROW_DAMAGED;
        /* The last row has no line end, so only its last word can show that it was cut. */
        if (log->import->lines.end == LINE_LAST && place == count - 1 && !reading.unit && !reading.mark)
            return ROW_DAMAGED;
        log->readings[i] = bcmstat->columns[i];
        log->readings[i].number = reading.number;
    }
    log->count = bcmstat->column_count;
    if (bcmstat->has_flags)
        log->readings[log->count++] = (struct log_reading){ROLE_THROTTLE_RAW, .number = flags};
    text_copy(log->time, sizeof log->time, line);
    return ROW_DATA;
}

static int read_line(struct line_log *log, char *line, struct error *error)
{
    struct bcmstat *bcmstat = log->state;
    if (is_digit(line[0]) && bcmstat->has_headings)
        return take_row(log, line);
    if (!is_headings(line)) {
        take_preamble(&log->preamble, line);
        return ROW_NOTHING;
    }
    take_headings(bcmstat, line);
    log->lack = "this bcmstat log has no row that can be read";
    if (!bcmstat->column_count && !bcmstat->has_flags)
        return fail(error, EINVAL, "this bcmstat log has no temperature, ARM clock or flags");
    return ROW_NOTHING;
}

const struct line_format bcmstat_format = {
    "bcmstat",  "this bcmstat log has no headings; record it without H0",
    recognises, read_line,
    introduce,  sizeof(struct bcmstat)};
