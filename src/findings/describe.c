/* Words for numbers, times and the board itself. */
#include "findings/describe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct words words_of(const char *format, ...)
{
    struct words words = {0};
    FORMAT_ARGUMENTS(words.text, sizeof words.text, format);
    text_clean(words.text); /* a cut may have split a character */
    return words;
}

void words_add(struct words *words, const char *format, ...)
{
    size_t used = strlen(words->text), room = sizeof words->text - used;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(words->text + used, room, format, args);
    va_end(args);
    if ((size_t)length >= room)
        text_clean(words->text);
}

struct words describe_number(double number, int decimals, const char *unit)
{
    if (isnan(number))
        return (struct words){"unknown", TONE_UNKNOWN};
    return words_of("%.*f%s%s", decimals, number, unit[0] ? " " : "", unit);
}

struct words describe_times(double count)
{
    return words_of(count == 1 ? "once" : count == 2 ? "twice" : "%.0f times", count);
}

static void add_day(struct words *words, int64_t days)
{
    int month = 1970 * 12 + (int)(days / (days < 0 ? 30 : 31)) - 1; /* no later than the right one */
    while (days_before_month(month + 1) <= days)
        month++;
    words_add(words, "%04d-%02d-%02dT", month / 12, month % 12 + 1,
              (int)(days - days_before_month(month)) + 1);
}

struct words describe_date(const struct model *model, int64_t t_ms)
{
    enum { DAY_MS = 86400000 };
    struct words words = {0};
    if (model->begin.wall_ms == TIME_UNKNOWN || t_ms == TIME_UNKNOWN)
        return words;
    const char *format = model_fact(model, FACT_FILE_FORMAT, NULL);
    int offset_min = model->begin.utc_offset_s / 60 % (24 * 60);
    int64_t local_ms = model->begin.wall_ms + t_ms + offset_min * INT64_C(60000);
    int64_t days = divide_down(local_ms, DAY_MS);
    int ms = (int)(local_ms - days * DAY_MS);
    bool has_day = !format || llabs(model->begin.wall_ms) >= DAY_MS;
    if (has_day)
        add_day(&words, days);
    words_add(&words, "%02d:%02d:%02d.%03d", ms / 3600000, ms / 60000 % 60, ms / 1000 % 60, ms % 1000);
    if (!format || offset_min || (has_day && text_starts(format, "soaktop")))
        words_add(&words, "%c%02d:%02d", offset_min < 0 ? '-' : '+', abs(offset_min) / 60,
                  abs(offset_min) % 60);
    return words;
}

struct words describe_day(const struct model *model, int64_t t_ms)
{
    static const char *const from_1970[] = {"Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"};
    struct words date = describe_date(model, t_ms);
    const char *time = strchr(date.text, 'T');
    if (!time)
        return (struct words){0};
    int64_t days =
        divide_down(model->begin.wall_ms + t_ms + model->begin.utc_offset_s * INT64_C(1000), 86400000);
    return words_of("%s %.*s", from_1970[(days % 7 + 7) % 7], (int)(time - date.text), date.text);
}

struct words describe_day_and_time(const struct model *model, int64_t t_ms)
{
    char time[TIME_OF_DAY_TEXT];
    struct words words = describe_day(model, t_ms);
    words_add(&words, "%s%s", words.text[0] ? " " : "", model_time_of_day(model, t_ms, time));
    return words;
}

bool run_goes_by_dates(const struct model *model, const struct summary *summary)
{
    return model->begin.wall_ms != TIME_UNKNOWN && summary->samples &&
           (summary->duration_s > 3600 || model_fact(model, FACT_BOARD_BOOT_ID, NULL));
}

struct words describe_when(const struct model *model, const struct summary *summary, int64_t t_ms)
{
    char time[TIME_OF_DAY_TEXT];
    return run_goes_by_dates(model, summary) ? describe_day_and_time(model, t_ms)
                                             : words_of("%s", model_time_of_day(model, t_ms, time));
}

char *describe_event(char out[EVENT_TEXT], const struct event *event)
{
    text_copy(out, TEXT_SIZE, event->text);
    if (event_count(event) > 1)
        text_append(out, EVENT_TEXT, " (%s in all)", describe_times((double)event_count(event)).text);
    return out;
}

struct words describe_cpus(const char *list)
{
    /* Another tool's log may name a cluster, and not its CPUs. */
    if (list[0] >= 'a' && list[0] <= 'z')
        return words_of("the %.64s cluster", list);
    return words_of("CPU%s %.64s", strpbrk(list, ",-") ? "s" : "", list);
}

struct words describe_loads(const struct model *model)
{
    struct words words = {0};
    for (size_t i = 0; i < model->load_count; i++) {
        words_add(&words, "%s%s", i ? " | " : "", model->loads[i].name);
        if (model->loads[i].workers)
            words_add(&words, " x%d", model->loads[i].workers);
    }
    return words;
}

struct words describe_board(const struct model *model)
{
    const char *name = fact_or(model, FACT_BOARD_MODEL, NULL, model_fact(model, FACT_BOARD_SOC, NULL));
    if (!name)
        return (struct words){"Unknown board", TONE_UNKNOWN};

    struct words words = {0};
    const char *revision = text_starts(name, "Raspberry Pi") ? strstr(name, " Rev ") : NULL;
    words_add(&words, "%.*s", (int)(revision ? (size_t)(revision - name) : strlen(name)), name);
    const char *ram = model_fact(model, FACT_BOARD_RAM, NULL);
    if (ram && !strstr(words.text, ram))
        words_add(&words, " %s", ram);
    return words;
}

const char *describe_pi_flag_name(enum pi_flag flag)
{
    switch (flag) {
    case PI_FLAG_UNDERVOLTAGE:
        return "Under-voltage";
    case PI_FLAG_CAPPED:
        return "Clock capped";
    case PI_FLAG_SOFT_LIMIT:
        return "Soft limit";
    default:
        return "Throttled";
    }
}

struct words describe_pi_flag(const struct model *model, enum pi_flag flag)
{
    value_t raw = model_value(model, ROLE_THROTTLE_RAW, NULL);
    value_t bits = value_known(raw) ? raw : 0;
    bool is_voltage = flag == PI_FLAG_UNDERVOLTAGE;
    /* Without the firmware's word, the kernel may still tell of under-voltage. */
    double low_now = is_voltage ? model_number(model, ROLE_THROTTLE_UNDERVOLTAGE, NULL) : NAN;

    if ((bits & flag) || low_now > 0)
        return (struct words){"NOW", TONE_BAD};
    if (bits & ((value_t)flag << PI_FLAG_HISTORY_SHIFT))
        return (struct words){"earlier", TONE_WARNING};
    if (is_voltage && model_fact_answer(model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        return (struct words){"cannot detect", TONE_UNKNOWN};
    if (value_known(raw) || low_now == 0)
        return (struct words){"no", TONE_GOOD};
    return (struct words){"unknown", TONE_UNKNOWN};
}

bool supply_is_assumed(const struct model *model)
{
    return text_is(model_fact(model, FACT_SUPPLY_OFFERS, NULL), "none") &&
           model_fact_number(model, FACT_SUPPLY_MAX_MA, NULL) == 3000;
}

struct words describe_supply(const struct model *model)
{
    double claimed_ma = model_fact_number(model, FACT_SUPPLY_MAX_MA, NULL);
    return claimed_ma > 0 ? words_of("supply %s %g A", supply_is_assumed(model) ? "assumed" : "claims",
                                     claimed_ma / 1000)
                          : (struct words){0};
}
