/* Dates and times of day, as programs and people write them. */
#pragma once

#include "base/common.h"

enum date_order { ORDER_DMY, ORDER_MDY, ORDER_YMD, ORDER_COUNT, ANY_ORDER = (1 << ORDER_COUNT) - 1 };

struct stamp {
    unsigned orders;           /* a bit for each order in which the date is a real one; 0 with no date */
    int64_t days[ORDER_COUNT]; /* since 1970, for each of those */

    int clock_fields; /* 0 with no time of day; 2 for "12:30", which is read as hours and minutes; or 3 */
    int64_t clock_ms;
    bool fraction;    /* "12:30.5", which can only be minutes and seconds, and is read so */
    bool half_day;    /* it says AM or PM */
    bool summer;      /* its zone's name is one of summer time */
    int utc_offset_s; /* 0 unless given in figures */
};

/* Takes ISO 8601, the output of date(1), "31.01.2024 13:05", "1/31/24 1:05:09 PM", "20240131_130509" and
 * the like. A date whose month is in another language is left out.
 */
bool stamp_parse(const char *text, struct stamp *stamp);

/* Of a word after the clock: "GMT" and "pm" may, but not the start of a label. */
bool stamp_may_end_in(const char *word);
