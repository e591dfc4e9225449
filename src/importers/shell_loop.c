/* A home-made loop in which date(1), vcgencmd and the like each print a line of their own. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/heading.h"
#include "importers/line_log.h"

enum { MAX_SLOTS = 32, MAX_TIME_WORDS = 7, UNIX_TIME_DIGITS = 10, LINE_SIZE = 256 };

enum { LOWEST_KHZ = 200000, HIGHEST_KHZ = 6000000, RANK_BARE = -3 };

/* One line's reading: "CPU temp=52.1'C", "Clock: 1500 MHz" or a bare "52.1'C". */
struct reply {
    char label[ID_SIZE];
    struct heading heading; /* QUANTITY_NONE if the line holds no reading */
    const char *value;
    bool of_vcgencmd;
    bool of_sysfs; /* a bare number, from one of perhaps several zones or CPUs */
};

/* Each label has its place in the row. The first row settles which of them stand for the SoC. */
struct shell_loop {
    struct slot {
        char label[ID_SIZE];
        struct heading heading;
        enum role role;
        bool seen;
    } slots[MAX_SLOTS];
    size_t slot_count;
    bool started;
    bool time_follows; /* the readings, where most loops print it first */
};

static bool is_time(const char *text)
{
    struct stamp stamp;
    size_t digits = strspn(text, "0123456789");
    if (digits == UNIX_TIME_DIGITS && (!text[digits] || text[digits] == '.'))
        return !text[strspn(text, "0123456789.")];
    return text == cell_without_label(text) && stamp_parse(text, &stamp) && stamp.clock_fields == 3;
}

/* Copies the time that the line starts with, or "", and returns the rest. */
static const char *take_time(const char *line, char time[ID_SIZE])
{
    static const char ornaments[] = " \t-=#*:|,";
    const char *start = line + strspn(line, ornaments), *rest = line;
    time[0] = '\0';
    if (strncasecmp(start, "time", 4) == 0 || strncasecmp(start, "date", 4) == 0)
        start = cell_without_label(start);
    const char *end = start;
    for (int words = 0; *end && words < MAX_TIME_WORDS; words++) {
        char text[ID_SIZE];
        const char *word = end + strspn(end, " \t");
        end = word + strcspn(word, " \t");
        int length = (int)(end - start) - (end > start && strchr(":,", end[-1]));
        /* A word after the clock may be its zone or year, or else the start of a label. */
        text_format(text, sizeof text, "%.*s", (int)(start + length - word), word);
        if (time[0] && !is_digit(text[text[0] == '+' || text[0] == '-']) &&
            (strpbrk(text, "0123456789-") || !stamp_may_end_in(text)))
            break;
        if (is_time(text_format(text, sizeof text, "%.*s", length, start))) {
            text_copy(time, ID_SIZE, text);
            rest = end + strspn(end, ornaments);
        }
    }
    return rest;
}

/* logger(1) puts "host tag: " after a time of its own form. */
static const char *without_host(const char *time, const char *rest)
{
    const char *tag = strchr(rest, ' '), *end = tag ? strchr(tag + 1, ' ') : NULL;
    bool of_syslog = (is_letter(time[0]) && strlen(time) == strlen("Mar 14 14:02:00")) ||
                     (is_digit(time[0]) && strchr(time, 'T'));
    return of_syslog && end && end[-1] == ':' ? end + 1 : rest;
}

static const char *value_of(const char *text)
{
    const char *value = text + strlen(text);
    while (value > text && !strchr("=>:", value[-1]))
        value--;
    value += value == text ? strcspn(text, "0123456789") : strspn(value, " \t");
    return value - (value > text && value[-1] == '-');
}

/* What cat(1) prints of a thermal zone or of cpufreq, whose ranges do not meet. */
static void take_bare_number(struct reply *reply, double number)
{
    bool temp = number >= MILLIDEGREES_FROM && import_plausible_c(number / 1000);
    reply->of_sysfs = temp || (number >= LOWEST_KHZ && number <= HIGHEST_KHZ);
    if (!reply->of_sysfs)
        return;
    reply->heading =
        (struct heading){temp ? QUANTITY_TEMP : QUANTITY_CLOCK, .rank = RANK_BARE, .requested = !temp};
    text_copy(reply->label, sizeof reply->label, temp ? "millidegrees" : "kHz");
}

static struct reply reply_in(const char *text)
{
    struct reply reply = {.heading = {QUANTITY_NONE}, .value = value_of(text)};
    struct reading reading;
    unsigned flags;
    size_t length = (size_t)(reply.value - text);
    while (length && strchr(" \t=>:", text[length - 1]))
        length--;
    text_format(reply.label, sizeof reply.label, "%.*s", (int)length, text);
    bool number = cell_number(reply.value, &reading);
    const char *last_word = strrchr(reply.label, ' '), *clock = strstr(text, "frequency(");
    last_word = last_word ? last_word + 1 : reply.label;
    reply.of_vcgencmd = text[length] == '=' &&
                        (word_in(last_word, " temp throttled ") || clock || text_starts(last_word, "volt("));
    /* Several readings on a line are a table's row. */
    const char *figure = strpbrk(reply.label, "0123456789");
    if (strpbrk(reply.label, ",;|") || (figure && strpbrk(figure, "=:")) ||
        (figure && figure == reply.label) ||
        (!reply.of_vcgencmd && !number && !cell_pi_flags(reply.value, &flags)))
        return reply;

    reply.heading = heading_read(reply.label);
    const struct unit *unit = number ? reading.unit : NULL;
    if (unit && unit->quantity != reply.heading.quantity && unit->quantity != QUANTITY_LOAD)
        reply.heading = heading_with_unit(reply.label, unit);
    if (unit && unit->quantity != reply.heading.quantity)
        reply.heading.quantity = QUANTITY_NONE;
    if (number && !text[strspn(text, "0123456789")])
        take_bare_number(&reply, reading.number);
    /* On a Pi 5 every clock is number 0, and only a name before the reply tells them apart. */
    if (clock && (cell_is_other_clock(clock) ||
                  (clock > text && !strcasestr(reply.label, "arm") && !strcasestr(reply.label, "cpu"))))
        reply.heading.quantity = QUANTITY_NONE;
    return reply;
}

/* ROLE_OTHER if it cannot stand for the SoC. */
static enum role headline_role(const struct heading *heading, const char *value)
{
    if (heading->rank <= RANK_NEVER / 2)
        return ROLE_OTHER;
    switch (heading->quantity) {
    case QUANTITY_TEMP:
        return ROLE_SOC_TEMP;
    case QUANTITY_CLOCK:
        return ROLE_SOC_CLOCK;
    case QUANTITY_FLAGS:
        return strcasestr(value, "0x") ? ROLE_THROTTLE_RAW : ROLE_OTHER;
    case QUANTITY_LOAD:
        return text_ends(value, "%") && !unit_is(heading->unit, "% idle") ? ROLE_CPU_LOAD : ROLE_OTHER;
    case QUANTITY_VOLTAGE:
        return heading->rank > 0 ? ROLE_POWER_INPUT : ROLE_OTHER;
    default:
        return ROLE_OTHER;
    }
}

/* A reading after a time may as well be a table's row, unless logger(1) wrote it or it is no temperature. */
static bool recognises(const char *line)
{
    char time[ID_SIZE];
    if (strlen(line) >= LINE_SIZE)
        return false;
    const char *rest = take_time(line, time), *text = without_host(time, rest);
    struct reply reply = reply_in(text);
    enum role role = headline_role(&reply.heading, reply.value);
    if (role == ROLE_OTHER || text != rest)
        return role != ROLE_OTHER;
    return reply.of_vcgencmd && (!time[0] || role != ROLE_SOC_TEMP);
}

enum loop_line shell_loop_line_kind(const char *line)
{
    char time[ID_SIZE];
    if (strlen(line) >= LINE_SIZE)
        return LOOP_LINE_OTHER;
    const char *rest = take_time(line, time);
    if (time[0])
        return !rest[0] || rest[0] == '@' || text_starts(rest, "up ") ? LOOP_LINE_TIME : LOOP_LINE_OTHER;
    struct reply reply = reply_in(line);
    return headline_role(&reply.heading, reply.value) == ROLE_OTHER ? LOOP_LINE_OTHER : LOOP_LINE_READING;
}

static double number_in(const struct reply *reply)
{
    struct reading reading;
    unsigned flags;
    if (reply->heading.quantity == QUANTITY_FLAGS)
        return cell_pi_flags(reply->value, &flags) ? (double)flags : NAN;
    if (!cell_number(reply->value, &reading))
        return NAN;
    const struct unit *unit = reading.unit ? reading.unit : reply->heading.unit;
    double number = unit ? reading.number * unit->scale + unit->offset : reading.number;
    if (reply->heading.quantity == QUANTITY_CLOCK)
        return cell_clock_mhz(reading.number);
    if (reply->heading.quantity != QUANTITY_TEMP)
        return number;
    number /= !unit && number >= MILLIDEGREES_FROM ? 1000 : 1;
    return import_plausible_c(number) ? number : NAN;
}

/* For a last line with no line end. Ten digits of hertz that lost one are under 400 MHz. */
static bool is_whole(const struct reply *reply, double number)
{
    const char *value = reply->value;
    if (reply->heading.quantity == QUANTITY_FLAGS)
        return text_is(value, "0x0") || strlen(value) >= strlen("0x50000");
    return !is_digit(value[strlen(value) - 1]) || (strlen(value) >= strlen("600000000") && number >= 400 &&
                                                   reply->heading.quantity == QUANTITY_CLOCK);
}

static struct slot *slot_of(struct shell_loop *loop, const struct reply *reply)
{
    struct slot *slot = loop->slots, *end = slot + loop->slot_count;
    while (slot < end &&
           (slot->heading.quantity != reply->heading.quantity || !text_is(slot->label, reply->label)))
        slot++;
    if (slot == end && loop->slot_count == MAX_SLOTS)
        return NULL;
    if (slot == end) {
        *slot = (struct slot){.heading = reply->heading};
        text_copy(slot->label, sizeof slot->label, reply->label);
        loop->slot_count++;
    }
    return slot;
}

static enum role lesser_role(const struct slot *slot)
{
    return slot->heading.quantity == QUANTITY_TEMP && slot->label[0] && !slot->heading.limit ? ROLE_TEMP
                                                                                             : ROLE_OTHER;
}

static void cast(struct line_log *log, struct slot *slot, enum role role)
{
    struct shell_loop *loop = log->state;
    struct log_reading *reading = &log->readings[slot - loop->slots];
    slot->role = reading->role = role;
    text_copy(reading->instance, sizeof reading->instance, role == ROLE_TEMP ? slot->label : "");
}

static void choose_role(struct line_log *log, struct slot *slot, enum role role)
{
    struct shell_loop *loop = log->state;
    for (struct slot *rival = loop->slots; role != ROLE_OTHER && rival < loop->slots + loop->slot_count;
         rival++) {
        if (rival == slot || rival->role != role)
            continue;
        if (log->times.begun || rival->heading.rank >= slot->heading.rank)
            role = ROLE_OTHER;
        else
            cast(log, rival, lesser_role(rival));
    }
    slot->role = role == ROLE_OTHER ? lesser_role(slot) : role;
}

static int take_reply(struct line_log *log, const struct reply *reply, const char *time, struct error *error)
{
    struct shell_loop *loop = log->state;
    enum role role = headline_role(&reply->heading, reply->value);
    double number = number_in(reply);
    if (role == ROLE_OTHER && reply->heading.quantity != QUANTITY_TEMP &&
        reply->heading.quantity != QUANTITY_CLOCK)
        return reply->of_vcgencmd && reply->heading.quantity == QUANTITY_FLAGS ? ROW_DAMAGED : ROW_NOTHING;
    if (isnan(number) || (log->import->lines.end != LINE_WHOLE && !is_whole(reply, number)))
        return role == ROLE_OTHER ? ROW_NOTHING : ROW_DAMAGED;
    struct slot *slot = slot_of(loop, reply);
    if (!slot)
        return fail(error, E2BIG, "more than %d labels, which is the limit", MAX_SLOTS);
    if (!log->count)
        for (size_t i = 0; i < loop->slot_count; i++)
            loop->slots[i].seen = false;
    if (slot->seen && reply->of_sysfs && (log->time[0] || !log->times.interval_ms)) {
        double *kept = &log->readings[slot - loop->slots].number;
        *kept = fmax(*kept, number);
        return ROW_NOTHING;
    }
    if (slot->seen && !time[0] && log->time[0] && !log->times.interval_ms && !log->times.begun)
        return fail(error, EINVAL, "a second \"%s\" follows one time, and only one can be the SoC's",
                    reply->label[0] ? reply->label : reply->value);
    if (slot->seen)
        return ROW_NEXT;

    if (!loop->started)
        loop->time_follows = !log->time[0] && !time[0];
    loop->started = slot->seen = true;
    if (time[0] && !log->count)
        text_copy(log->time, sizeof log->time, time);
    if (!log->times.begun && reply->of_vcgencmd)
        stream_fact(&log->preamble, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    if (slot->role == ROLE_OTHER)
        choose_role(log, slot, role);
    cast(log, slot, slot->role);
    log->readings[slot - loop->slots].number = number;
    log->count = loop->slot_count;
    return ROW_NOTHING;
}

static int read_line(struct line_log *log, char *line, struct error *error)
{
    struct shell_loop *loop = log->state;
    char time[ID_SIZE];
    if (strlen(line) >= LINE_SIZE)
        return ROW_NOTHING;
    const char *rest = take_time(line, time);
    struct reply reply = reply_in(without_host(time, rest));
    if (reply.heading.quantity > QUANTITY_DATE && reply.heading.quantity != QUANTITY_NONE)
        return take_reply(log, &reply, time, error);
    if (!time[0] || (loop->started && rest != without_host(time, rest)))
        return ROW_NOTHING;
    if (log->count && !loop->time_follows)
        return ROW_NEXT;
    /* With both date(1) and uptime(1) in a loop, the first of them dates the row. */
    if (log->count || (!loop->time_follows && !(log->time[0] && text_starts(rest, "up "))))
        text_copy(log->time, sizeof log->time, time);
    return log->count ? ROW_DATA : ROW_NOTHING;
}

static void introduce(const struct line_log *log, struct stream *stream)
{
    const struct shell_loop *loop = log->state;
    char used[TEXT_SIZE] = "", unused[TEXT_SIZE] = "";
    for (const struct slot *slot = loop->slots; slot < loop->slots + loop->slot_count; slot++) {
        if (slot->role == ROLE_OTHER)
            text_append(unused, sizeof unused, "%s\"%s\"", unused[0] ? ", " : "; not used: ", slot->label);
        else if (slot->role != ROLE_TEMP)
            text_append(used, sizeof used, "%s%s: \"%s\"", used[0] ? ", " : "",
                        quantity_names[slot->heading.quantity], slot->label);
        if (slot->role == ROLE_SOC_CLOCK && slot->heading.requested)
            stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "cpufreq");
    }
    stream_fact(stream, FACT_FILE_FORMAT, NULL,
                model_fact(&log->preamble.model, FACT_BOARD_FAMILY, NULL) ? "vcgencmd output"
                                                                          : "a shell loop's output");
    stream_fact(stream, FACT_FILE_COLUMNS, NULL, "%s%s", used, unused);
}

const struct line_format shell_loop_format = {NULL,      "no line holds a reading", recognises, read_line,
                                              introduce, sizeof(struct shell_loop)};
