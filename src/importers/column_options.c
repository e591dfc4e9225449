#include "importers/column_options.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "importers/stamp.h"

enum { LONGEST_INTERVAL_MS = 86400000 };

static int take_unit(struct column_options *options, enum quantity quantity, const char *value,
                     struct error *error)
{
    static const char *const choices[NAMED_QUANTITIES] = {[QUANTITY_TIME] =
                                                              "s, ms, us, ns, min, h, days, mm:ss or hh:mm",
                                                          [QUANTITY_TEMP] = "C, F, K or mC",
                                                          [QUANTITY_CLOCK] = "Hz, kHz, MHz or GHz",
                                                          [QUANTITY_LOAD] = "percent, fraction or idle"};
    const struct unit *unit = unit_named(value);
    if (!choices[quantity])
        return fail(error, EINVAL, "--columns: %s has no unit", quantity_names[quantity]);
    if (!unit || unit->quantity != quantity)
        return fail(error, EINVAL, "--columns: %s-unit is %s, not \"%s\"", quantity_names[quantity],
                    choices[quantity], value);
    options->units[quantity] = unit;
    return 0;
}

static int take_date_order(struct column_options *options, const char *value, struct error *error)
{
    static const char *const names[ORDER_COUNT] = {"dmy", "mdy", "ymd"};
    for (enum date_order order = 0; order < ORDER_COUNT; order++) {
        if (text_is(value, names[order])) {
            options->date_orders = 1U << order;
            return 0;
        }
    }
    return fail(error, EINVAL, "--columns: date-order is dmy, mdy or ymd, not \"%s\"", value);
}

static int take_option(struct column_options *options, const char *key, const char *value,
                       struct error *error)
{
    for (enum quantity quantity = 0; quantity < NAMED_QUANTITIES; quantity++) {
        const char *rest =
            text_starts(key, quantity_names[quantity]) ? key + strlen(quantity_names[quantity]) : NULL;
        if (text_is(rest, "-unit"))
            return take_unit(options, quantity, value, error);
        if (text_is(rest, "")) {
            text_copy(options->names[quantity], ID_SIZE, value);
            return 0;
        }
    }
    if (text_is(key, "format")) {
        text_copy(options->format, sizeof options->format, value);
        return 0;
    }
    if (text_is(key, "date-order"))
        return take_date_order(options, value, error);
    if (text_is(key, "decimal")) {
        options->decimal_mark = text_is(value, "comma") ? ',' : '.';
        return word_in(value, " comma point ")
                   ? 0
                   : fail(error, EINVAL, "--columns: decimal is comma or point, not \"%s\"", value);
    }
    if (text_is(key, "interval")) {
        int64_t *ms = &options->interval_ms;
        bool sound = duration_parse(value, ms) && *ms > 0 && *ms <= LONGEST_INTERVAL_MS;
        return sound ? 0
                     : fail(error, EINVAL, "--columns: interval is a time such as 2s or 500ms, not \"%s\"",
                            value);
    }
    return fail(error, EINVAL,
                "--columns: \"%s\" is not one of time, date, temp, clock, load, flags, time-unit, temp-unit, "
                "clock-unit, load-unit, date-order, decimal, interval and format",
                key);
}

/* A heading may hold commas, as s-tui's do, so only one that comes before "key=" ends an option. */
static size_t option_length(const char *text)
{
    for (const char *at = text; (at = strchr(at, ',')); at++)
        if (!at[1] || at[1 + strspn(at + 1, " abcdefghijklmnopqrstuvwxyz-")] == '=')
            return (size_t)(at - text);
    return strlen(text);
}

int column_options_parse(struct column_options *options, const char *text, struct error *error)
{
    *options = (struct column_options){.date_orders = ANY_ORDER};
    while (text && *text) {
        char option[2 * ID_SIZE];
        size_t length = option_length(text);
        text_format(option, sizeof option, "%.*s", (int)length, text);
        text += length + (text[length] == ',');

        char *value = strchr(option, '=');
        if (!value || !value[1])
            return fail(error, EINVAL, "--columns: \"%s\" is not KEY=VALUE, as in time=1,temp=cpu", option);
        *value++ = '\0';
        int result = take_option(options, text_trim(option), text_trim(value), error);
        if (result < 0)
            return result;
    }
    return 0;
}
