#include "importers/health_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { MAX_WORDS = 32, SHARES = 6, TIME_LENGTH = sizeof "00:00:00" - 1 };

static const struct {
    const char *headings;
    const char *unit; /* of a bare number */
    struct log_reading reading;
} columns[HEALTH_COLUMNS] = {
    [HEALTH_TEMP] = {" temp cpu tcpu ", "C", {ROLE_SOC_TEMP}},
    [HEALTH_PMIC_TEMP] = {" pmic ", "C", {ROLE_TEMP, "pmic"}},
    [HEALTH_CORE_VOLTS] = {" vcore ", "V", {ROLE_SENSOR_VOLTAGE, "vcore"}},
    [HEALTH_INPUT_VOLTS] = {" dc(v) dc-in ", "V", {ROLE_POWER_INPUT}},
    [HEALTH_RAIL_WATTS] = {" ", "W", {ROLE_POWER_RAILS}},
    [HEALTH_METER_WATTS] = {" mw ", "mW", {ROLE_POWER_METER}},
    [HEALTH_COOLING] = {" c.st. ", NULL, {ROLE_THROTTLE_HEAT}},
};

bool health_is_headings(const char *line)
{
    return strncasecmp(line, "Time", strlen("Time")) == 0 && strcasestr(line, "%cpu") &&
           strcasestr(line, "%irq");
}

static void take_clock_heading(struct health_table *table, char *heading)
{
    char *names[MAX_HEALTH_CLOCKS];
    table->of_pi = text_is(heading, "fake/real");
    table->clock_count = split_words(heading, "/.", names, MAX_HEALTH_CLOCKS);
    for (size_t i = 0; i < table->clock_count; i++) {
        const char *name = names[i];
        if (text_starts(name, "cpu_cl"))
            name = i ? "second" : "first";
        else if (text_starts(name, "cpu"))
            name += strlen("cpu");
        text_copy(table->clusters[i], INSTANCE_SIZE, name);
    }
}

static void take_headings(struct health_table *table, char *line)
{
    char *words[MAX_WORDS];
    size_t count = split_words(text_lower(line), WORD_BREAKS, words, MAX_WORDS), at = 2;
    if (count < at)
        return;
    take_clock_heading(table, words[1]);
    while (at < count && !text_is(words[at - 1], "%irq"))
        at++;
    table->has_headings = true;
    table->of_armbian = at == count || !text_is(words[at], "temp");
    for (table->column_count = 0; at < count && table->column_count < HEALTH_COLUMNS; at++) {
        enum health_column column = 0;
        while (column < HEALTH_COLUMNS && !word_in(words[at], columns[column].headings))
            column++;
        /* On a Pi 5, sbc-bench gives the PMIC's watts where armbianmonitor gives its temperature. */
        table->columns[table->column_count++] =
            column == HEALTH_PMIC_TEMP && table->of_pi ? HEALTH_RAIL_WATTS : column;
    }
}

/* "1400/ 600MHz", "1200/1500 MHz", "n/aMHz" or "---". Returns what follows, or NULL if they are not sound. */
static char *take_clocks(const struct health_table *table, char *text, struct health_row *row)
{
    char *unit = strcasestr(text, "MHz"), *dashes = strstr(text, "---");
    if (!unit)
        return dashes ? dashes + strspn(dashes, "-") : NULL;
    *unit = '\0';
    for (size_t i = 0; i < table->clock_count && !strcasestr(text, "n/a"); i++) {
        long mhz = strtol(text, &text, 10); /* one that could not be read is left blank */
        text += strspn(text, WORD_BREAKS);
        if (*text != (i + 1 < table->clock_count ? '/' : '\0') || mhz < 0 || mhz > 9999)
            return NULL;
        row->mhz[i] = mhz ? (double)mhz : NAN;
        text++;
    }
    return unit + strlen("MHz");
}

static double value_in(const char *word, enum health_column column)
{
    struct reading reading;
    if (column == HEALTH_COOLING) /* "2/5": the step, of so many */
        return is_digit(word[0]) && strchr(word, '/') ? (double)(strtol(word, NULL, 10) > 0) : NAN;
    /* A broken sensor's bare 0. A true reading comes from millidegrees, and has a decimal. */
    if (word[0] == '0' && !strpbrk(word, ".,"))
        return NAN;
    const struct unit *unit = unit_named(columns[column].unit);
    if (!cell_number(word, &reading) || (reading.unit && reading.unit != unit))
        return NAN;
    double number = reading.number * unit->scale;
    return (unit->quantity == QUANTITY_TEMP ? import_plausible_c(number) : number > 0) ? number : NAN;
}

/* A sensor that is missing leaves its unit, with "n/a", dashes or nothing before it. */
static bool take_values(const struct health_table *table, char **words, size_t count, struct health_row *row)
{
    size_t at = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        enum health_column column = table->columns[i];
        if (at == count)
            return column != HEALTH_COOLING && i > 0;
        const char *word = words[at++];
        at += at < count && !unit_named(word) && is_digit(word[strlen(word) - 1]) && unit_named(words[at]);
        if (column == HEALTH_COLUMNS)
            continue;
        row->values[column] = value_in(word, column);
        if (column == HEALTH_COOLING && isnan(row->values[column]) && is_digit(word[0]))
            return false;
    }
    return true;
}

/* A row that was cut within its last number has lost the unit after it too, where there is one. */
static bool ends_whole(const struct health_table *table, const char *last_word)
{
    enum health_column last = table->column_count ? table->columns[table->column_count - 1] : HEALTH_COLUMNS;
    return !is_digit(last_word[strlen(last_word) - 1]) || (last == HEALTH_COOLING && strchr(last_word, '/'));
}

static bool take_row(struct health_table *table, char *line, enum line_end end, struct health_row *row)
{
    *row = (struct health_row){.load_percent = NAN};
    for (size_t i = 0; i < MAX_HEALTH_CLOCKS; i++)
        row->mhz[i] = NAN;
    for (size_t i = 0; i < HEALTH_COLUMNS; i++)
        row->values[i] = NAN;
    text_copy(row->time, sizeof row->time, line);

    char *words[MAX_WORDS], *rest = line + TIME_LENGTH;
    rest = take_clocks(table, rest + strspn(rest, ":" WORD_BREAKS), row);
    size_t count = rest ? split_words(rest, WORD_BREAKS, words, MAX_WORDS) : 0, first_value = 1 + SHARES;
    struct reading share;
    if (count < first_value || !text_ends(words[SHARES], "%") || !cell_number(words[1], &share) ||
        !unit_is(share.unit, "%") || (end != LINE_WHOLE && !ends_whole(table, words[count - 1])) ||
        !take_values(table, words + first_value, count - first_value, row))
        return false;
    row->load_percent = share.number >= 0 ? fmin(share.number, 100) : NAN;
    for (size_t i = 0; i < table->clock_count; i++)
        table->best_mhz[i] = fmax(table->best_mhz[i], row->mhz[i]);
    return true;
}

static bool starts_with_time(const char *line)
{
    for (size_t i = 0; i < TIME_LENGTH; i++)
        if (i % 3 == 2 ? line[i] != ':' : !is_digit(line[i]))
            return false;
    return true;
}

bool health_looks_like_row(const char *line)
{
    int shares = 0;
    for (const char *at = strstr(line, "MHz"); at && (at = strstr(at + 1, "% "));)
        shares++;
    return shares >= SHARES - 1;
}

enum row_kind health_read(struct health_table *table, char *line, enum line_end end, struct health_row *row)
{
    if (health_is_headings(line)) {
        take_headings(table, line);
        return ROW_NOTHING;
    }
    if (table->has_headings && starts_with_time(line) && !strstr(line, "load average"))
        return take_row(table, line, end, row) ? ROW_DATA : ROW_DAMAGED;
    /* Its time is damaged, or no headings have said what its clocks are. */
    return health_looks_like_row(line) ? ROW_DAMAGED : ROW_NOTHING;
}

size_t health_readings(const struct health_table *table, const struct health_row *row,
                       struct log_reading readings[MAX_ROW_READINGS])
{
    size_t count = 0, fastest = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        enum health_column column = table->columns[i];
        if (column == HEALTH_COLUMNS)
            continue;
        readings[count] = columns[column].reading;
        readings[count++].number = row->values[column];
    }
    for (size_t i = 0; i < table->clock_count; i++)
        fastest = table->best_mhz[i] > table->best_mhz[fastest] ? i : fastest;
    if (table->best_mhz[fastest] > 0)
        readings[count++] =
            (struct log_reading){ROLE_SOC_CLOCK, .number = row->mhz[table->of_pi ? 1 : fastest]};
    if (table->of_pi)
        readings[count++] = (struct log_reading){ROLE_SOC_CLOCK_REQUESTED, .number = row->mhz[0]};
    for (size_t i = 0; !table->of_pi && table->clock_count > 1 && i < table->clock_count; i++) {
        readings[count] = (struct log_reading){table->best_mhz[i] > 0 ? ROLE_CLUSTER_CLOCK : ROLE_OTHER,
                                               .number = row->mhz[i]};
        text_copy(readings[count++].instance, INSTANCE_SIZE, table->clusters[i]);
    }
    readings[count++] = (struct log_reading){ROLE_CPU_LOAD, .number = row->load_percent};
    return count;
}

void health_introduce(const struct health_table *table, struct stream *stream)
{
    if (table->of_pi)
        stream_fact(stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    if (table->best_mhz[0] > 0)
        stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, table->of_pi ? "firmware" : "cpufreq");
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i] == HEALTH_COOLING)
            stream_fact(stream, FACT_THROTTLE_SOURCE, NULL,
                        "the log's C.St. column, the kernel's first cooling device");
}
