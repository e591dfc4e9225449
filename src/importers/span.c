#include "importers/span.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/text.h"
#include "importers/stamp.h"

enum { DAY_MS = 86400000, WEEK_DAYS = 7, THURSDAY = 4, WHEN_SIZE = 128 };

static int64_t our_offset_ms(int64_t wall_ms)
{
    time_t seconds = (time_t)(wall_ms / 1000);
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return (int64_t)local.tm_gmtoff * 1000;
}

/* A recording has only an offset. Where ours is the same, our zone's rules add its summer time. */
static int64_t board_offset_ms(int64_t wall_ms, const struct extent *extent)
{
    int64_t offset_ms = (int64_t)extent->utc_offset_s * 1000;
    return our_offset_ms(extent->last_ms) == offset_ms ? our_offset_ms(wall_ms) : offset_ms;
}

static int64_t wall_of_local(int64_t local_ms, const struct extent *extent)
{
    return local_ms - board_offset_ms(local_ms - board_offset_ms(local_ms, extent), extent);
}

char *when_text(char out[DATE_TEXT], int64_t wall_ms, const struct extent *extent)
{
    time_t seconds = (time_t)divide_down(wall_ms + board_offset_ms(wall_ms, extent), 1000);
    struct tm local = {0};
    gmtime_r(&seconds, &local);
    strftime(out, DATE_TEXT, "%Y-%m-%d %H:%M:%S", &local);
    return out;
}

/* Sunday is 0; -1 if the first word is no day's name or the start of one. `rest` is what follows it. */
static int read_weekday(const char *text, const char **rest)
{
    static const char *const names[WEEK_DAYS] = {"sunday",   "monday", "tuesday", "wednesday",
                                                 "thursday", "friday", "saturday"};
    size_t length = 0;
    while (isalpha((unsigned char)text[length]))
        length++;
    *rest = text + length + strspn(text + length, " ,.");
    for (int day = 0; length >= 3 && day < WEEK_DAYS; day++)
        if (strncasecmp(text, names[day], length) == 0)
            return day;
    return -1;
}

/* The last day of the data on which that time of day was reached, and that is such a weekday if one is given.
 */
static int64_t latest_day(const struct extent *extent, int weekday, int64_t clock_ms)
{
    int64_t day = divide_down(extent->last_ms + board_offset_ms(extent->last_ms, extent) - clock_ms, DAY_MS);
    while (weekday >= 0 && (day + THURSDAY - weekday) % WEEK_DAYS)
        day--;
    return day;
}

static bool find_day(const struct stamp *stamp, int64_t *day)
{
    bool found = false;
    for (enum date_order order = 0; order < ORDER_COUNT; order++) {
        if (!(stamp->orders >> order & 1))
            continue;
        if (found && *day != stamp->days[order])
            return false;
        *day = stamp->days[order];
        found = true;
    }
    return found;
}

static bool names_utc(const char *text)
{
    return text_ends(text, "Z") || text_ends(text, "+00:00") || text_ends(text, "+0000") ||
           strcasestr(text, "UTC");
}

/* A time of day alone, and not what is left of a date that could not be read. */
static bool is_only_a_time(const char *text)
{
    return !text[strspn(text, "0123456789:. apmAPM")] && text[strspn(text, "0123456789")] == ':';
}

int when_parse(const char *text, const struct extent *extent, int64_t *first_ms, int64_t *last_ms,
               struct error *error)
{
    char copy[WHEN_SIZE];
    const char *when = text_trim(text_copy(copy, sizeof copy, text)), *rest;
    int64_t ago_ms, day;
    if (when[0] == '-' && duration_parse(when + 1, &ago_ms)) {
        *first_ms = *last_ms = extent->last_ms - ago_ms;
        return 0;
    }

    struct stamp stamp = {0};
    int weekday = read_weekday(when, &rest);
    if (weekday < 0)
        rest = when;
    bool undated = is_only_a_time(rest) || (weekday >= 0 && !rest[0]);
    if (undated ? rest[0] && !stamp_parse(rest, &stamp) : !stamp_parse(when, &stamp) || !stamp.orders)
        return fail(error, EINVAL,
                    "\"%s\" is not a time such as 2024-03-27, '2024-03-27 03:05', 'Wed 03:05' or -2h", text);
    if (undated)
        day = latest_day(extent, weekday, stamp.clock_ms);
    else if (!find_day(&stamp, &day))
        return fail(error, EINVAL, "\"%s\" could be more than one date; write it as YYYY-MM-DD", text);

    int64_t local_ms = day * DAY_MS + stamp.clock_ms;
    bool zoned = stamp.utc_offset_s || names_utc(when);
    *first_ms = zoned ? local_ms - (int64_t)stamp.utc_offset_s * 1000 : wall_of_local(local_ms, extent);
    *last_ms = stamp.clock_fields ? *first_ms : wall_of_local(local_ms + DAY_MS, extent) - 1;
    return 0;
}

static int read_option(const char *name, const char *text, const struct extent *extent, int64_t range_ms[2],
                       struct error *error)
{
    struct error cause;
    if (text && when_parse(text, extent, &range_ms[0], &range_ms[1], &cause) < 0)
        return fail(error, EINVAL, "--%s: %s", name, cause.text);
    return 0;
}

int span_resolve(struct span *span, const struct extent *extent, struct error *error)
{
    int64_t from_ms[2] = {INT64_MIN}, to_ms[2] = {0, INT64_MAX}, around_ms[2] = {0};
    if (read_option("to", span->to, extent, to_ms, error) < 0 ||
        read_option("around", span->around, extent, around_ms, error) < 0 ||
        read_option("from", span->from, extent, from_ms, error) < 0)
        return -EINVAL;
    /* In "--from Mon --to Fri", the Monday is the one before that Friday. */
    if (from_ms[0] > to_ms[1]) {
        struct extent before = *extent;
        before.last_ms = to_ms[1];
        if (span->from[0] != '-')
            read_option("from", span->from, &before, from_ms, NULL);
        if (from_ms[0] > to_ms[1])
            return fail(error, EINVAL, "--from %s is later than --to %s", span->from, span->to);
    }
    span->from_ms = span->around ? around_ms[0] - AROUND_MS : from_ms[0];
    span->to_ms = span->around ? around_ms[1] + AROUND_MS : to_ms[1];
    span->extent = *extent;
    span->resolved = true;
    return 0;
}

int span_refuse_empty(const struct span *span, const char *name, struct error *error)
{
    char first[DATE_TEXT], last[DATE_TEXT];
    return fail(error, ENODATA, "%s: there are no samples in that stretch of time; the data covers %s to %s",
                name, when_text(first, span->extent.first_ms, &span->extent),
                when_text(last, span->extent.last_ms, &span->extent));
}
