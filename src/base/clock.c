#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/text.h"

static int64_t read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_monotonic_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

int64_t clock_boot_ms(void)
{
    return read_ms(CLOCK_BOOTTIME);
}

int64_t clock_wall_ms(void)
{
    return read_ms(CLOCK_REALTIME);
}

int64_t days_before_month(int64_t month)
{
    /* Years that start in March end with their leap day, and every five of their months have 153 days. */
    enum { MARCH = 2, DAYS_TO_1970 = 719468 };
    int64_t year = (month - MARCH) / 12, since_march = (month - MARCH) % 12;
    return year * 365 + year / 4 - year / 100 + year / 400 + (153 * since_march + 2) / 5 - DAYS_TO_1970;
}

bool duration_parse(const char *text, int64_t *ms)
{
    static const struct {
        const char *name;
        double ms;
    } units[] = {{"", 1e3}, {"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"min", 6e4}, {"h", 36e5}, {"d", 864e5}};
    size_t digits = strspn(text, "0123456789.");
    char *end;
    double number = strtod(text, &end);
    if (!digits || end != text + digits)
        return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_is(end, units[i].name) && number * units[i].ms < 1e12) {
            *ms = llround(number * units[i].ms);
            return true;
        }
    }
    return false;
}

char *duration_words(char out[DURATION_TEXT], double seconds)
{
    if (!(fabs(seconds) < 1e15))
        return text_copy(out, DURATION_TEXT, "unknown");
    if (seconds < 9.95 && llround(seconds * 10) % 10)
        return text_format(out, DURATION_TEXT, "%.1f s", seconds);
    long long whole = llround(seconds);
    if (whole < 120)
        return text_format(out, DURATION_TEXT, "%lld s", whole);

    static const struct {
        long long below, large, small;
        const char *large_name, *small_name;
    } scales[] = {
        {3600, 60, 1, "min", "s"}, {172800, 3600, 60, "h", "min"}, {INT64_MAX, 86400, 3600, "d", "h"}};
    size_t i = 0;
    while (whole >= scales[i].below)
        i++;
    long long rest = whole % scales[i].large / scales[i].small;
    text_format(out, DURATION_TEXT, "%lld %s", whole / scales[i].large, scales[i].large_name);
    return rest ? text_append(out, DURATION_TEXT, " %lld %s", rest, scales[i].small_name) : out;
}

char *duration_stopwatch(char out[DURATION_TEXT], int64_t ms)
{
    long long seconds = ms > 0 ? ms / 1000 : 0;
    if (seconds < 3600)
        return text_format(out, DURATION_TEXT, "%lld:%02lld", seconds / 60, seconds % 60);
    return text_format(out, DURATION_TEXT, "%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60,
                       seconds % 60);
}
