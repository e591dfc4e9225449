/* The output of bcmstat.sh: facts about the board, then a table whose headings repeat.
 *
 * People strip its units, brackets and padding for a spreadsheet, so columns are found by counting words.
 */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/log_time.h"

enum { MAX_WORDS = 64, UFT_LENGTH = 3 };

struct column {
    size_t word; /* after the time and the flags */
    enum role role;
    char instance[8];
};

struct bcmstat {
    struct import *import;
    struct log_time times;
    struct stream preamble; /* holds the facts until the first row has begun the run */
    struct column columns[MAX_WORDS];
    size_t column_count;
    bool has_headings, has_flags;
};

static size_t split_words(char *line, char *words[MAX_WORDS])
{
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(line, " \t;()", &rest); word && count < MAX_WORDS;
         word = strtok_r(NULL, " \t;()", &rest))
        words[count++] = word;
    return count;
}

static bool is_headings(const char *line)
{
    if (!text_starts(line, "Time") || !strchr(" \t;", line[4]) || strchr(line, ','))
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
    struct column *column = &bcmstat->columns[bcmstat->column_count++];
    *column = (struct column){word, role};
    text_copy(column->instance, sizeof column->instance, instance);
}

static void take_headings(struct bcmstat *bcmstat, char *line)
{
    char *words[MAX_WORDS];
    size_t count = split_words(line, words), at = 0;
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

static void say_preamble(struct bcmstat *bcmstat)
{
    struct stream *stream = &bcmstat->import->stream;
    const struct model *facts = &bcmstat->preamble.model;
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "bcmstat");
    stream_fact(stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "firmware");
    if (bcmstat->has_flags)
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the log's UFT column");
    for (size_t i = 0; i < facts->fact_count; i++)
        stream_fact_by_key(stream, facts->facts[i].key, facts->facts[i].value);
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

/* Returns 1 for a sample, 0 for a damaged row, or -errno. */
static int take_row(struct bcmstat *bcmstat, char *line, struct error *error)
{
    struct import *import = bcmstat->import;
    unsigned flags = 0;
    char *words[MAX_WORDS], *rest = line + strcspn(line, " \t;");
    if (!*rest || import->lines.end == LINE_TORN)
        return 0;
    *rest++ = '\0';
    size_t count = split_words(bcmstat->has_flags ? take_flags(rest, &flags) : rest, words);

    struct reading readings[MAX_WORDS] = {0};
    for (size_t i = 0; i < bcmstat->column_count; i++) {
        const struct column *column = &bcmstat->columns[i];
        if (column->word >= count || !cell_number(words[column->word], &readings[i]) ||
            !is_plausible(column->role, &readings[i]))
            return 0;
        /* The last row has no line end, so only its last word can show that it was cut. */
        if (import->lines.end == LINE_LAST && column->word == count - 1 && !readings[i].unit &&
            !readings[i].mark)
            return 0;
    }

    bool first = !bcmstat->times.begun;
    int result = log_time_advance(&bcmstat->times, line, error);
    if (result <= 0)
        return result;
    if (first)
        say_preamble(bcmstat);
    stream_clear(&import->stream);
    for (size_t i = 0; i < bcmstat->column_count; i++)
        stream_put(&import->stream, bcmstat->columns[i].role, bcmstat->columns[i].instance,
                   readings[i].number);
    if (bcmstat->has_flags)
        import_pi_flags(import, flags);
    stream_sample(&import->stream, false);
    return 1;
}

static int next_sample(void *state, struct error *error)
{
    struct bcmstat *bcmstat = state;
    struct import *import = bcmstat->import;
    int result;
    while ((result = import_line(import, error)) > 0) {
        char *line = text_trim(import_plain_line(import));
        if (is_headings(line)) {
            take_headings(bcmstat, line);
            if (!bcmstat->column_count && !bcmstat->has_flags)
                return import_fail(import, error, "this bcmstat log has no temperature, ARM clock or flags");
        } else if (is_digit(line[0]) && bcmstat->has_headings) {
            if ((result = take_row(bcmstat, line, error)))
                return result;
            import_damaged(import);
        } else if (import->lines.end == LINE_TORN) {
            import_damaged(import);
        } else {
            take_preamble(&bcmstat->preamble, line);
        }
    }
    if (!result && !bcmstat->times.begun)
        return import_fail(import, error, "this bcmstat log has no %s",
                           bcmstat->has_headings ? "row that can be read" : "headings; record it without H0");
    return result;
}

static void *open_bcmstat(struct import *import)
{
    struct bcmstat *bcmstat = must_alloc(1, sizeof *bcmstat);
    bcmstat->import = import;
    log_time_init(&bcmstat->times, import);
    stream_init(&bcmstat->preamble, (struct sink){0});
    return bcmstat;
}

static void close_bcmstat(void *state)
{
    struct bcmstat *bcmstat = state;
    stream_free(&bcmstat->preamble);
    free(bcmstat);
}

const struct importer bcmstat_importer = {recognises, open_bcmstat, next_sample, close_bcmstat};
