/* The simplest loop of all: date(1) and each vcgencmd print a line of their own. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/column_options.h"
#include "importers/log_time.h"

enum reply { REPLY_TEMP, REPLY_CLOCK, REPLY_FLAGS, REPLY_COUNT };

struct loop {
    struct import *import;
    struct column_options options;
    struct log_time times;
    int64_t rounds;

    /* The round that is being gathered. */
    char time[ID_SIZE];
    double numbers[REPLY_COUNT];
    unsigned seen; /* a bit for each kind */
};

static enum reply kind_of(const char *line)
{
    if (strpbrk(line, " \t,;"))
        return REPLY_COUNT;
    if (text_starts(line, "temp="))
        return REPLY_TEMP;
    if (text_starts(line, "throttled="))
        return REPLY_FLAGS;
    return text_starts(line, "frequency(") && !cell_is_other_clock(line) ? REPLY_CLOCK : REPLY_COUNT;
}

static bool recognises(const char *line)
{
    return kind_of(line) != REPLY_COUNT;
}

static double number_in(const char *line, enum reply kind)
{
    struct reading reading;
    unsigned flags;
    if (kind == REPLY_FLAGS)
        return cell_pi_flags(line, &flags) ? (double)flags : NAN;
    if (!cell_number(line, &reading))
        return NAN;
    if (kind == REPLY_CLOCK)
        return cell_clock_mhz(reading.number);
    return (!reading.unit || unit_is(reading.unit, "C")) && import_plausible_c(reading.number)
               ? reading.number
               : NAN;
}

static bool is_time(const char *line)
{
    enum { UNIX_TIME_DIGITS = 10 };
    struct stamp stamp;
    return strspn(line, "0123456789") == UNIX_TIME_DIGITS ||
           (stamp_parse(line, &stamp) && stamp.clock_fields == 3);
}

static int advance(struct loop *loop, struct error *error)
{
    if (loop->options.interval_ms)
        return log_time_tick(&loop->times, loop->options.interval_ms);
    if (loop->time[0])
        return log_time_advance(&loop->times, loop->time, error);
    if (loop->rounds)
        return 0;
    return import_fail(
        loop->import, error,
        "no time comes before these readings; give the time between them, as in --columns interval=2s");
}

/* Returns 1 for a sample, 0 for none, or -errno. */
static int end_round(struct loop *loop, struct error *error)
{
    struct stream *stream = &loop->import->stream;
    unsigned seen = loop->seen;
    int result = seen ? advance(loop, error) : 0;
    loop->seen = 0;
    loop->time[0] = '\0';
    if (seen && !result)
        import_damaged(loop->import);
    if (result <= 0)
        return result;

    if (!loop->rounds++) {
        stream_fact(stream, FACT_FILE_FORMAT, NULL, "vcgencmd output");
        stream_fact(stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    }
    stream_clear(stream);
    if (seen & 1U << REPLY_TEMP)
        stream_put(stream, ROLE_SOC_TEMP, NULL, loop->numbers[REPLY_TEMP]);
    if (seen & 1U << REPLY_CLOCK)
        stream_put(stream, ROLE_SOC_CLOCK, NULL, loop->numbers[REPLY_CLOCK]);
    if (seen & 1U << REPLY_FLAGS)
        import_pi_flags(loop->import, (unsigned)loop->numbers[REPLY_FLAGS]);
    stream_sample(stream, false);
    return 1;
}

static int take_reply(struct loop *loop, const char *line, struct error *error)
{
    enum reply kind = kind_of(line);
    /* vcgencmd ends every line, so one with no end was cut, unless its unit shows that it is whole. */
    double number = number_in(line, kind);
    if (isnan(number) || (loop->import->lines.end != LINE_WHOLE && !text_ends(line, "C"))) {
        import_damaged(loop->import);
        return 0;
    }
    bool again = loop->seen & 1U << kind;
    if (again && loop->time[0] && !loop->options.interval_ms && !loop->rounds)
        return import_fail(loop->import, error,
                           "a second \"%.*s\" follows one time, and only one can be the SoC's",
                           (int)strcspn(line, "="), line);
    int result = again ? end_round(loop, error) : 0;
    loop->numbers[kind] = number;
    loop->seen |= 1U << kind;
    return result;
}

/* A time, a reply, or a reply after a time or after the name of the ARM's clock. */
static int take_line(struct loop *loop, const char *line, struct error *error)
{
    static const char ornaments[] = " \t-=#*";
    const char *reply = line + strlen(line);
    while (reply > line && !strchr(" \t", reply[-1]))
        reply--;
    if (kind_of(reply) == REPLY_COUNT)
        reply += strlen(reply);

    char before[ID_SIZE];
    const char *start = line + strspn(line, ornaments), *end = reply;
    while (end > start && (strchr(ornaments, end[-1]) || end[-1] == ':'))
        end--;
    text_format(before, sizeof before, "%.*s", (int)(end - start), start);

    int result = 0;
    if (is_time(before)) {
        result = end_round(loop, error);
        text_copy(loop->time, sizeof loop->time, before);
    } else if (before[0] && strcasecmp(before, "arm") != 0 && strcasecmp(before, "cpu") != 0) {
        return 0;
    }
    if (result < 0 || !reply[0])
        return result;
    int taken = take_reply(loop, reply, error);
    return taken ? taken : result;
}

static int next_sample(void *state, struct error *error)
{
    struct loop *loop = state;
    struct import *import = loop->import;
    int result = 0;
    if (!loop->rounds) {
        result = column_options_parse(&loop->options, import->columns, error);
        loop->times.orders = loop->options.date_orders;
    }
    while (!result && (result = import_line(import, error)) > 0)
        if ((result = take_line(loop, text_trim(import_plain_line(import)), error)))
            return result;
    if (!result)
        result = end_round(loop, error);
    return result || loop->rounds ? result
                                  : import_fail(import, error, "no reading of vcgencmd's can be read");
}

static void *open_loop(struct import *import)
{
    struct loop *loop = must_alloc(1, sizeof *loop);
    loop->import = import;
    log_time_init(&loop->times, import);
    return loop;
}

const struct importer vcgencmd_importer = {recognises, open_loop, next_sample, free};
