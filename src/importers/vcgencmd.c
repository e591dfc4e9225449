/* The simplest loop of all: date(1) and each vcgencmd print a line of their own. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/line_log.h"

enum reply { REPLY_TEMP, REPLY_CLOCK, REPLY_FLAGS, REPLY_COUNT };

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

/* Each kind of reply has its own place in the row, so a second one begins the next. */
static int take_reply(struct line_log *log, const char *line, struct error *error)
{
    static const enum role roles[REPLY_COUNT] = {ROLE_SOC_TEMP, ROLE_SOC_CLOCK, ROLE_THROTTLE_RAW};
    enum reply kind = kind_of(line);
    /* vcgencmd ends every line, so one with no end was cut, unless its unit shows that it is whole. */
    double number = number_in(line, kind);
    if (isnan(number) || (log->import->lines.end != LINE_WHOLE && !text_ends(line, "C")))
        return ROW_DAMAGED;
    bool again = log->readings[kind].role != ROLE_OTHER;
    if (again && log->time[0] && !log->times.interval_ms && !log->times.begun)
        return fail(error, EINVAL, "a second \"%.*s\" follows one time, and only one can be the SoC's",
                    (int)strcspn(line, "="), line);
    if (again)
        return ROW_NEXT;
    if (!log->times.begun)
        stream_fact(&log->preamble, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    log->readings[kind] = (struct log_reading){roles[kind], .number = number};
    log->count = REPLY_COUNT;
    return ROW_NOTHING;
}

/* A time, a reply, or a reply after a time or after the name of the ARM's clock. */
static int read_line(struct line_log *log, char *line, struct error *error)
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

    if (is_time(before)) {
        if (log->count)
            return ROW_NEXT;
        text_copy(log->time, sizeof log->time, before);
    } else if (before[0] && strcasecmp(before, "arm") != 0 && strcasecmp(before, "cpu") != 0) {
        return ROW_NOTHING;
    }
    return reply[0] ? take_reply(log, reply, error) : ROW_NOTHING;
}

const struct line_format vcgencmd_format = {"vcgencmd output", "no reading of vcgencmd's can be read",
                                            recognises, read_line};
