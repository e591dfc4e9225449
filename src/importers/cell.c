#include "importers/cell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { GROUP_DIGITS = 3, MAX_DIGITS = 40, MAX_EXPONENT = 30, PI_FLAG_BITS = 0xf000f, BINARY_DIGITS = 17 };

const char *cell_without_label(const char *cell)
{
    if (!is_letter(cell[0]))
        return cell;
    const char *end = strpbrk(cell, "=:");
    /* The colon in "Sat Mar 30 01:51:33" ends no label. */
    if (!end || (*end == ':' && is_digit(end[-1]) && is_digit(end[1])))
        return cell;
    return end + 1 + strspn(end + 1, " ");
}

static bool is_one_of(const char *text, const char *const words[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

bool cell_is_blank(const char *cell)
{
    static const char *const blanks[] = {"",   "-",   "--",   "?",    "n/a",         "#n/a",
                                         "na", "nan", "null", "none", "unavailable", "unknown"};
    cell = cell_without_label(cell);
    return !is_digit(cell[0]) && is_one_of(cell, blanks, COUNT_OF(blanks));
}

enum answer cell_answer(const char *cell)
{
    static const char *const yes[] = {"1", "1.0", "yes", "y", "true", "on", "wahr", "ja"};
    static const char *const no[] = {"0", "0.0", "no", "n", "false", "off", "falsch", "nein"};
    cell = cell_without_label(cell);
    if (is_one_of(cell, yes, COUNT_OF(yes)))
        return ANSWER_YES;
    return is_one_of(cell, no, COUNT_OF(no)) ? ANSWER_NO : ANSWER_UNKNOWN;
}

struct digits {
    double all; /* as if there were no marks */
    int count, after_mark, marks;
    char mark, mark_before;
};

static const char *scan_digits(const char *at, struct digits *digits)
{
    for (;; at++) {
        if (is_digit(*at)) {
            digits->all = digits->all * 10 + (*at - '0');
            digits->count++;
            digits->after_mark++;
        } else if (*at && is_digit(at[1]) && strchr(".,' ", *at)) {
            bool mixed = digits->marks > 1 && digits->mark != digits->mark_before;
            if (digits->marks && (digits->after_mark != GROUP_DIGITS || mixed))
                return NULL;
            digits->mark_before = digits->mark;
            digits->mark = *at;
            digits->marks++;
            digits->after_mark = 0;
        } else {
            return digits->count && digits->count <= MAX_DIGITS ? at : NULL;
        }
    }
}

static const char *scan_exponent(const char *at, long *exponent)
{
    *exponent = 0;
    if ((*at != 'e' && *at != 'E') || !is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        return at;
    char *end;
    *exponent = strtol(at + 1, &end, 10);
    return *exponent >= -MAX_EXPONENT && *exponent <= MAX_EXPONENT ? end : NULL;
}

static double shifted(double number, long places)
{
    double factor = 1;
    for (long i = labs(places); i > 0; i--)
        factor *= 10;
    return places < 0 ? number / factor : number * factor;
}

bool cell_number(const char *cell, struct reading *reading)
{
    const char *start = cell_without_label(cell);
    bool negative = *start == '-';
    start += negative || *start == '+';

    struct digits digits = {0};
    long exponent;
    const char *digits_end = scan_digits(start, &digits);
    const char *end = digits_end ? scan_exponent(digits_end, &exponent) : NULL;
    if (!end)
        return false;
    bool decimal = (digits.mark == '.' || digits.mark == ',') && digits.mark != digits.mark_before;
    if (digits.marks && !decimal && digits.after_mark != GROUP_DIGITS)
        return false;

    double size = shifted(digits.all, exponent - (decimal ? digits.after_mark : 0));
    *reading = (struct reading){.number = negative ? -size : size, .unit = *end ? unit_named(end) : NULL};
    if (decimal) {
        reading->mark = digits.mark;
        reading->mark_may_group = digits.marks == 1 && digits.after_mark == GROUP_DIGITS &&
                                  end == digits_end && digits.count <= 2 * GROUP_DIGITS && *start > '0';
    }
    return !*end || reading->unit || strcmp(end, "\xc2\xb0") == 0;
}

static bool flags_in_base(const char *text, int base, unsigned long allowed, unsigned *flags)
{
    char *end;
    unsigned long number = strtoul(text, &end, base);
    *flags = (unsigned)number;
    return end != text && (!*end || strcmp(end, ".0") == 0) && !(number & ~allowed);
}

bool cell_pi_flags(const char *cell, unsigned *flags)
{
    const char *text = cell_without_label(cell);
    if (!is_digit(text[0]) && !is_letter(text[0]))
        return false;
    if (strncasecmp(text, "0x", 2) == 0)
        return flags_in_base(text, 16, INT32_MAX, flags);
    if (strncmp(text, "0b", 2) == 0)
        return flags_in_base(text + 2, 2, INT32_MAX, flags);
    if (strspn(text, "01") >= BINARY_DIGITS)
        return flags_in_base(text, 2, INT32_MAX, flags);
    /* A spreadsheet shows 327685 as "327,685". */
    struct reading reading;
    char digits[sizeof "999999"];
    if (strlen(text) == sizeof digits && strchr(".,' ", text[GROUP_DIGITS]) && cell_number(text, &reading))
        return flags_in_base(text_format(digits, sizeof digits, "%.3s%s", text, text + GROUP_DIGITS + 1), 10,
                             PI_FLAG_BITS, flags);
    /* The kernel's get_throttled prints hexadecimal without 0x. Only eight bits exist, which tells the base.
     */
    return flags_in_base(text, 10, PI_FLAG_BITS, flags) || flags_in_base(text, 16, PI_FLAG_BITS, flags);
}

bool cell_is_other_clock(const char *cell)
{
    /* The ARM's clock is number 45 or 48, by the firmware's age; a Pi 5 calls every clock 0. */
    return text_starts(cell, "frequency(") && !text_starts(cell, "frequency(45)") &&
           !text_starts(cell, "frequency(48)") && !text_starts(cell, "frequency(0)");
}

double cell_clock_mhz(double number)
{
    static const double lowest_mhz = 10, scales[] = {1e3, 1, 1e-3, 1e-6};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        if (number * scales[i] >= lowest_mhz && number * scales[i] < lowest_mhz * 1000)
            return number * scales[i];
    return NAN;
}
