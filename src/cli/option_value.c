#include "cli/option_value.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "model/cpu_list.h"
#include "verdict/limit.h"

static bool is_one_of(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *next = words; *next; next += strspn(next, " ")) {
        size_t span = strcspn(next, " ");
        if (span == length && strncasecmp(next, word, length) == 0)
            return true;
        next += span;
    }
    return false;
}

/* A plain decimal: no exponent, hex or infinity. *unit is what follows it. */
static bool read_decimal(const char *text, double *number, const char **unit)
{
    size_t sign = text[0] == '-' || text[0] == '+';
    size_t digits = strspn(text + sign, "0123456789.");
    char *end;
    *number = strtod(text, &end);
    *unit = end + strspn(end, " ");
    return digits && end == text + sign + digits;
}

static bool within(const struct option_info *option, double number)
{
    return number >= option->least && number <= option->most;
}

static int set_flag(bool *flag, const char *text, struct error *error)
{
    *flag = is_one_of(text, "yes true on 1");
    return *flag || is_one_of(text, "no false off 0") ? 0
                                                      : fail(error, EINVAL, "\"%s\" is not yes or no", text);
}

static int set_celsius(double *celsius, const struct option_info *option, const char *text,
                       struct error *error)
{
    const char *unit;
    if (read_decimal(text, celsius, &unit) &&
        (!*unit || is_one_of(unit, "C \xc2\xb0"
                                   "C")) &&
        within(option, *celsius))
        return 0;
    return fail(error, EINVAL, "\"%s\" is not a temperature in Celsius from %g to %g, such as 25 or 25.5",
                text, option->least, option->most);
}

static int set_speed(double *speed, const struct option_info *option, const char *text, struct error *error)
{
    const char *unit;
    *speed = INFINITY;
    if (text_is(text, "max") ||
        (read_decimal(text, speed, &unit) && (!*unit || text_is(unit, "x")) && within(option, *speed)))
        return 0;
    return fail(error, EINVAL, "\"%s\" is not max, or a factor from %g to %g", text, option->least,
                option->most);
}

static int set_whole(int64_t *whole, const struct option_info *option, const char *text, struct error *error)
{
    double number;
    const char *unit;
    if (!read_decimal(text, &number, &unit) || *unit || strchr(text, '.') || !within(option, number))
        return fail(error, EINVAL, "\"%s\" is not a whole number from %.0f to %.0f", text, option->least,
                    option->most);
    *whole = (int64_t)number;
    return 0;
}

static int set_bytes(int64_t *bytes, const struct option_info *option, const char *text, struct error *error)
{
    double number;
    const char *unit;
    if (read_decimal(text, &number, &unit)) {
        number *= !*unit || is_one_of(unit, "M MB MiB") ? 0x1p20 : is_one_of(unit, "G GB GiB") ? 0x1p30 : 0;
        if (within(option, number)) {
            *bytes = (int64_t)number;
            return 0;
        }
    }
    return fail(error, EINVAL, "\"%s\" is not a size from 1M to 1024G", text);
}

static int set_memory(struct memory_size *size, const struct option_info *option, const char *text,
                      struct error *error)
{
    double percent;
    const char *unit;
    *size = (struct memory_size){0};
    if (read_decimal(text, &percent, &unit) && text_is(unit, "%") && percent > 0 && percent <= 100)
        size->percent = percent;
    else if (set_bytes(&size->bytes, option, text, error) < 0)
        return fail(error, EINVAL, "\"%s\" is not a size from 1M to 1024G, or a percentage up to 100%%",
                    text);
    return 0;
}

static int set_time(int64_t *ms, const struct option_info *option, const char *text, struct error *error)
{
    bool may_settle = option->type == OPTION_DURATION;
    if (may_settle && text_is(text, "settle")) {
        *ms = DURATION_SETTLE;
        return 0;
    }
    if (!duration_parse(text, ms))
        return fail(error, EINVAL, "\"%s\" is not %sa time such as 90, 0.5, 250ms, 10m or 2h", text,
                    may_settle ? "settle, or " : "");
    char most[DURATION_TEXT];
    if (!within(option, (double)*ms))
        return fail(error, EINVAL, "\"%s\" is not between %.0f ms and %s", text, option->least,
                    duration_words(most, option->most / 1000));
    return 0;
}

static int set_cpus(const char **field, const char *text, struct error *error)
{
    if (strlen(text) >= TEXT_SIZE || !cpu_list_is_valid(text))
        return fail(error, EINVAL,
                    "\"%.60s\" is not a list of CPUs such as 0,2-3, each named once and below %d", text,
                    MAX_CPUS);
    *field = text;
    return 0;
}

static int set_text(const char **field, enum command command, const struct option_info *option,
                    const char *text, struct error *error)
{
    const char *formats = command_infos[command].formats;
    if (!text[0] && option->type != OPTION_OPTIONAL && option->offset != offsetof(struct options, label))
        return fail(error, EINVAL, "the value is empty");
    if (option->offset == offsetof(struct options, format) &&
        !(is_one_of(text, formats) && strstr(formats, text)))
        return fail(error, EINVAL, "\"%s\" is not one of: %s", text, formats);
    *field = text;
    return 0;
}

int option_set(struct options *options, enum command command, const struct option_info *option,
               const char *text, struct error *error)
{
    void *field = (char *)options + option->offset;
    switch (option->type) {
    case OPTION_FLAG:
        return set_flag(field, text, error);
    case OPTION_CELSIUS:
        return set_celsius(field, option, text, error);
    case OPTION_SPEED:
        return set_speed(field, option, text, error);
    case OPTION_WHOLE:
        return set_whole(field, option, text, error);
    case OPTION_BYTES:
        return set_bytes(field, option, text, error);
    case OPTION_MEMORY:
        return set_memory(field, option, text, error);
    case OPTION_TIME:
    case OPTION_DURATION:
        return set_time(field, option, text, error);
    case OPTION_CPUS:
        return set_cpus(field, text, error);
    case OPTION_LIMIT:
        return limits_add(field, text, error);
    default:
        return set_text(field, command, option, text, error);
    }
}
