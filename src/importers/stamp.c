#include "importers/stamp.h"

#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "importers/cell.h"

enum { MAX_NUMBERS = 6, MAX_OTHER_WORDS = 3, WORD_SIZE = 12, HOUR_MS = 3600000, MAX_DIGITS = 14 };

struct number {
    int64_t value;
    int digits;
};

/* What a stamp holds besides its clock. */
struct parts {
    struct number numbers[MAX_NUMBERS];
    int count;
    int month; /* from its name, or 0 */
    int other_words;
    char half_day; /* 'a', 'p' or 0 */
    bool dashes, spaced;
};

static const char *scan_number(const char *at, struct number *number)
{
    for (*number = (struct number){0}; is_digit(*at); at++)
        if (++number->digits <= MAX_DIGITS)
            number->value = number->value * 10 + (*at - '0');
    return at;
}

static bool set_clock(struct stamp *stamp, int64_t hours, int64_t minutes, int64_t seconds)
{
    stamp->clock_fields = 3;
    stamp->clock_ms = ((hours * 60 + minutes) * 60 + seconds) * 1000;
    return minutes < 60 && seconds <= 60;
}

static const char *scan_fraction(const char *at, struct stamp *stamp)
{
    if ((*at != '.' && *at != ',' && *at != ':') || !is_digit(at[1]))
        return at;
    if (stamp->clock_fields == 2) {
        stamp->clock_ms /= 60;
        stamp->fraction = true;
    }
    for (int weight = 100; is_digit(*++at); weight /= 10)
        stamp->clock_ms += (*at - '0') * weight;
    return at;
}

/* `at` is just past the hours and their colon. */
static const char *scan_clock(const char *at, struct number hours, struct stamp *stamp)
{
    struct number minutes, seconds = {0};
    at = scan_number(at, &minutes);
    if (*at == ':') {
        at = scan_number(at + 1, &seconds);
        if (!seconds.digits)
            return NULL;
    }
    if (hours.digits > 4 || minutes.digits > 2 || seconds.digits > 2 ||
        !set_clock(stamp, hours.value, minutes.value, seconds.value))
        return NULL;
    stamp->clock_fields = seconds.digits ? 3 : 2;
    return scan_fraction(at, stamp);
}

static const char *scan_offset(const char *at, struct stamp *stamp)
{
    struct number hours, minutes = {0};
    const char *end = scan_number(at + 1, &hours);
    if (*end == ':')
        end = scan_number(end + 1, &minutes);
    else if (hours.digits == 4)
        minutes.value = hours.value % 100, hours.value /= 100;
    if (hours.value > 14 || minutes.value >= 60)
        return NULL;
    stamp->utc_offset_s = (int)(hours.value * 60 + minutes.value) * (*at == '-' ? -60 : 60);
    return end;
}

static int month_named(const char *word)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t length = strlen(word);
    for (int i = 0; length >= 3 && i < 12; i++)
        if (strncmp(word, months[i], length) == 0)
            return i + 1;
    return 0;
}

static bool is_word_byte(char byte)
{
    return is_letter(byte) || (unsigned char)byte >= 0x80;
}

static const char *scan_word(const char *at, struct parts *parts, struct stamp *stamp)
{
    char word[WORD_SIZE];
    size_t length = 0;
    for (; is_word_byte(*at) || (*at == '.' && length == 1 && is_letter(at[1])); at++) {
        if (length == sizeof word - 1)
            return NULL;
        if (*at != '.')
            word[length++] = (char)(is_letter(*at) ? *at | 0x20 : *at);
    }
    word[length] = '\0';
    /* "01:51:33 Temp: 54 C" is a time and a reading. */
    if (stamp->clock_fields && *at == ':' && at[1])
        return NULL;

    if (word_in(word, " am pm "))
        parts->half_day = word[0];
    else if (month_named(word))
        parts->month = month_named(word);
    else if (word_in(word, " bst cest eest west mesz edt cdt mdt pdt adt akdt aedt acdt nzdt "))
        stamp->summer = true;
    else if (!word_in(word, " t z utc gmt st nd rd th "))
        parts->other_words++;
    return at;
}

static const char *scan_figures(const char *at, struct parts *parts, struct stamp *stamp)
{
    struct number number;
    at = scan_number(at, &number);
    bool ends_date = number.digits == 4 && (parts->count || parts->month); /* "30/Mar/2024:01:51:33" */
    if (*at == ':' && is_digit(at[1]) && !ends_date)
        return stamp->clock_fields ? NULL : scan_clock(at + 1, number, stamp);
    if (parts->count == MAX_NUMBERS || number.digits > MAX_DIGITS)
        return NULL;
    parts->numbers[parts->count++] = number;
    parts->spaced = parts->spaced || (parts->count < 3 && *at == ' ' && number.digits < 8);
    return at;
}

static const char *scan_part(const char *text, const char *at, struct parts *parts, struct stamp *stamp)
{
    if (is_digit(*at))
        return scan_figures(at, parts, stamp);
    if (is_word_byte(*at))
        return scan_word(at, parts, stamp);
    /* After a space, a short "-5" is more likely the next column. */
    if (stamp->clock_fields && is_digit(at[1]) &&
        (*at == '+' || (*at == '-' && (at[-1] != ' ' || strspn(at + 1, "0123456789:") >= 4))))
        return scan_offset(at, stamp);
    parts->dashes = parts->dashes || *at == '-';
    return strchr(at == text ? " [(" : " -/.,_:[]()", *at) ? at + 1 : NULL;
}

static void try_date(struct stamp *stamp, enum date_order order, struct number year, int64_t month,
                     int64_t day)
{
    int64_t full = year.digits == 4 ? year.value : year.value + (year.value < 70 ? 2000 : 1900);
    if ((year.digits != 2 && year.digits != 4) || full < 1970 || full > 2099 || month < 1 || month > 12)
        return;
    int64_t days = days_before_month(full * 12 + month - 1) + day - 1;
    if (day < 1 || days >= days_before_month(full * 12 + month))
        return;
    stamp->days[order] = days;
    stamp->orders |= 1U << order;
}

static bool certain_date(struct stamp *stamp, struct number year, int64_t month, int64_t day)
{
    for (enum date_order order = 0; order < ORDER_COUNT; order++)
        try_date(stamp, order, year, month, day);
    return stamp->orders;
}

static bool compact_date(struct stamp *stamp, const struct parts *parts)
{
    const struct number *numbers = parts->numbers;
    int64_t date = numbers[0].value, clock = -1;
    if (parts->count == 1 && numbers[0].digits == MAX_DIGITS)
        clock = date % 1000000, date /= 1000000;
    else if (parts->count == 2 && numbers[1].digits == 6)
        clock = numbers[1].value;
    else if (parts->count != 1 || !stamp->clock_fields)
        return false;
    if (clock >= 0 &&
        (stamp->clock_fields || !set_clock(stamp, clock / 10000, clock / 100 % 100, clock % 100)))
        return false;
    return certain_date(stamp, (struct number){date / 10000, 4}, date / 100 % 100, date % 100);
}

static bool numeric_date(struct stamp *stamp, const struct parts *parts)
{
    const struct number *numbers = parts->numbers;
    bool has_clock = parts->count == MAX_NUMBERS; /* "2024-03-30_01-51-33" */
    if (parts->spaced || (parts->count != 3 && !has_clock))
        return false;
    if (has_clock && (stamp->clock_fields || numbers[3].digits > 2 || numbers[4].digits > 2 ||
                      !set_clock(stamp, numbers[3].value, numbers[4].value, numbers[5].value)))
        return false;
    if (numbers[0].digits == 4)
        return certain_date(stamp, numbers[0], numbers[1].value, numbers[2].value);
    try_date(stamp, ORDER_DMY, numbers[2], numbers[1].value, numbers[0].value);
    try_date(stamp, ORDER_MDY, numbers[2], numbers[0].value, numbers[1].value);
    if (parts->dashes)
        try_date(stamp, ORDER_YMD, numbers[0], numbers[1].value, numbers[2].value);
    return stamp->orders;
}

static bool take_date(struct stamp *stamp, const struct parts *parts)
{
    const struct number *numbers = parts->numbers;
    if (parts->month && parts->count == 2) {
        bool year_first = numbers[0].digits == 4;
        return certain_date(stamp, numbers[!year_first], parts->month, numbers[year_first].value);
    }
    if (parts->count && numbers[0].digits >= 8)
        return compact_date(stamp, parts);
    if (parts->count >= 3)
        return !parts->month && numeric_date(stamp, parts);
    /* "Mar 30 01:51:33" and "Sa 30. Mai 01:51:33 2024" still give the time of day. */
    return stamp->clock_fields && (!parts->count || parts->month || parts->other_words >= 2);
}

bool stamp_parse(const char *text, struct stamp *stamp)
{
    struct parts parts = {0};
    *stamp = (struct stamp){0};
    text = cell_without_label(text);
    for (const char *at = text; *at;)
        if (!(at = scan_part(text, at, &parts, stamp)))
            return false;
    if (parts.other_words > MAX_OTHER_WORDS || !take_date(stamp, &parts))
        return false;

    int64_t hours = stamp->clock_ms / HOUR_MS;
    if (parts.half_day == 'p' && hours < 12)
        stamp->clock_ms += INT64_C(12) * HOUR_MS;
    else if (parts.half_day == 'a' && hours == 12) /* 12:30 AM is 00:30 */
        stamp->clock_ms -= INT64_C(12) * HOUR_MS;
    stamp->half_day = parts.half_day;
    return !stamp->orders || (hours <= 24 && !stamp->fraction);
}

bool stamp_may_end_in(const char *word)
{
    bool half_day =
        (strncasecmp(word, "am", 2) == 0 || strncasecmp(word, "pm", 2) == 0) && !is_letter(word[2]);
    if (half_day || word_in(word, " a.m. p.m. "))
        return true;
    bool has_small_letters = strpbrk(word, "abcdefghijklmnopqrstuvwxyz");
    return !has_small_letters && !word_in(word, " CPU GPU SOC ARM PMIC SSD ");
}
