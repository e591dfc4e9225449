/* NVIDIA's tegrastats, whose every line names its readings:
 *
 *     03-14-2025 14:02:00 RAM 2100/7620MB (lfb 4x4MB) CPU [99%@1500,off] CPU@67.1C VDD_IN 9100mW/8200mW
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/line_log.h"

enum { MAX_WORDS = 128, MAX_CORES = 32 };

static bool recognises(const char *line)
{
    const char *memory = strstr(line, "RAM");
    return memory && strstr(memory, "(lfb");
}

static void add(struct line_log *log, enum role role, const char *instance, double number)
{
    if (log->count == MAX_ROW_READINGS)
        return;
    log->readings[log->count] = (struct log_reading){role, .number = number};
    text_copy(log->readings[log->count++].instance, INSTANCE_SIZE, instance);
}

/* "[99%@1500,off]", or in the first releases "[99%,off]@1500". */
static bool take_cores(struct line_log *log, char *list)
{
    char *cores[MAX_CORES], *end = strchr(list, ']');
    if (!end)
        return false;
    double mhz = end[1] == '@' ? strtod(end + 2, NULL) : 0, sum = 0;
    int online = 0;
    *end = '\0';
    size_t count = split_words(list + 1, ",", cores, MAX_CORES);
    for (size_t i = 0; i < count; i++) {
        char instance[INSTANCE_SIZE];
        long percent = strtol(cores[i], &end, 10);
        if (text_is(cores[i], "off"))
            continue;
        if (*end != '%' || percent < 0 || percent > 100)
            return false;
        mhz = end[1] == '@' ? fmax(mhz, strtod(end + 2, NULL)) : mhz;
        sum += (double)percent;
        online++;
        add(log, ROLE_CPU_LOAD, text_format(instance, sizeof instance, "%zu", i), (double)percent);
    }
    add(log, ROLE_CPU_LOAD, "", online ? sum / online : NAN);
    if (mhz > 0)
        add(log, ROLE_SOC_CLOCK, "", cell_clock_mhz(mhz));
    return online;
}

/* The CPU's own zones speak for the SoC before those that sum up the chip. */
struct headline {
    int rank;
    double celsius;
};

static void take_zone(struct line_log *log, char *word, struct headline *headline)
{
    struct reading reading;
    char *value = strchr(word, '@');
    *value++ = '\0';
    /* The PMIC's is a constant, and a zone that is powered down reads -256. */
    if (!cell_number(value, &reading) || !unit_is(reading.unit, "C") || !import_plausible_c(reading.number) ||
        strcasecmp(word, "PMIC") == 0)
        return;
    int rank = strcasestr(word, "cpu") ? 2 : word_in(word, " tj thermal ");
    if (rank > headline->rank || (rank && rank == headline->rank && reading.number > headline->celsius))
        *headline = (struct headline){rank, reading.number};
    add(log, ROLE_TEMP, word, reading.number);
}

/* "9100/8200" or "9100mW/8200mW", now and on average; "2100/7620MB", used and in all. */
static void take_pair(struct line_log *log, const char *name, const char *pair)
{
    char *end;
    double first = (double)strtol(pair, &end, 10);
    if (text_is(name, "RAM") && *end == '/') {
        add(log, ROLE_MEMORY_USED, "", first);
        add(log, ROLE_MEMORY_TOTAL, "", (double)strtol(end + 1, NULL, 10));
    } else if ((*end == '/' || text_starts(end, "mW/")) && !strchr(end, 'B') &&
               !word_in(name, " NC SWAP IRAM ")) {
        add(log, ROLE_SENSOR_POWER, name, first / 1000);
    }
}

/* Its own dates always have the month first, but a shell may have added a time of another form. */
static void take_time(struct line_log *log, const char *line, size_t length)
{
    while (length && strchr(WORD_BREAKS ":", line[length - 1]))
        length--;
    if (length == strlen("03-14-2025 14:02:00") && line[2] == '-' && line[5] == '-')
        text_format(log->time, sizeof log->time, "%.4s-%.5s %.8s", line + 6, line, line + 11);
    else if (length)
        text_format(log->time, sizeof log->time, "%.*s", (int)length, line);
}

/* A spreadsheet parts the line at the commas between the cores, and saves something else in their place. */
static char *with_commas_restored(char *line)
{
    bool in_list = false;
    for (char *at = line; *at; at++) {
        in_list = *at == '[' || (in_list && *at != ']');
        if (*at == '"' || (in_list && strchr(WORD_BREAKS, *at)))
            *at = in_list ? ',' : ' ';
    }
    return text_trim(line);
}

static int read_line(struct line_log *log, char *line, struct error *error)
{
    (void)error;
    if (!recognises(line))
        return strstr(line, "%@") || strstr(line, "RAM ") ? ROW_DAMAGED : ROW_NOTHING;
    line += line[0] == '"';
    char *words[MAX_WORDS], *memory = with_commas_restored(strstr(line, "RAM"));
    take_time(log, line, (size_t)(memory - line));
    size_t count = split_words(memory, WORD_BREAKS, words, MAX_WORDS);
    struct headline headline = {0, NAN};
    bool has_cores = false;
    for (size_t i = 1; i < count; i++) {
        if (words[i][0] == '[' && strcasecmp(words[i - 1], "CPU") == 0)
            has_cores = take_cores(log, words[i]);
        else if (is_letter(words[i][0]) && strchr(words[i], '@'))
            take_zone(log, words[i], &headline);
        else if (is_digit(words[i][0]) && is_letter(words[i - 1][0]))
            take_pair(log, words[i - 1], words[i]);
    }
    if (headline.rank)
        add(log, ROLE_SOC_TEMP, "", headline.celsius);
    if (has_cores)
        return ROW_DATA;
    log->count = 0;
    return ROW_DAMAGED;
}

static void introduce(const struct line_log *log, struct stream *stream)
{
    (void)log;
    stream_fact(stream, FACT_BOARD_FAMILY, NULL, "jetson");
    stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "cpufreq");
}

const struct line_format tegrastats_format = {"tegrastats", "no line of tegrastats' can be read", recognises,
                                              read_line, introduce};
