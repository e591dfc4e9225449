/* Clocks and lengths of time. Only producers of records read a clock; consumers take time from records. */
#pragma once

#include "base/common.h"

#define TIME_UNKNOWN INT64_MIN

enum { DURATION_TEXT = 32 };

/* Rounds towards the past, as times before the origin need. */
static inline int64_t divide_down(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

/* Days from 1970-01-01 to the first of a month, which is numbered as year * 12 + 0 to 11.
 * Not timegm() or gmtime(): where time_t has 32 bits, they end in 2038. */
int64_t days_before_month(int64_t month);

int64_t clock_monotonic_ms(void);
int64_t clock_boot_ms(void); /* goes on while the machine is suspended */
int64_t clock_wall_ms(void);

/* Reads "90", "0.5", "250ms", "90s", "10m", "2h" or "7d". */
bool duration_parse(const char *text, int64_t *ms);

/* "0.3 s", "40 s", "3 min 10 s", "2 h 5 min", "7 d 2 h". Returns `out`. */
char *duration_words(char out[DURATION_TEXT], double seconds);

/* "0:52", "12:41", "1:02:03". Returns `out`. */
char *duration_stopwatch(char out[DURATION_TEXT], int64_t ms);
