/* Values are scaled 64-bit integers, so that a live run and its replay agree to the bit. */
#pragma once

#include "base/common.h"

typedef int64_t value_t;

#define VALUE_ABSENT INT64_MIN         /* no such device, or it gave no usable reading */
#define VALUE_DENIED (INT64_MIN + 1)   /* it exists, and this user may not read it */
#define VALUE_STALE (INT64_MIN + 2)    /* it has stopped answering */
#define VALUE_LIMIT (INT64_C(1) << 53) /* known values lie within this, so a double holds them exactly */

enum { VALUE_MAX_DECIMALS = 9, VALUE_TEXT = 32 };

static inline bool value_known(value_t value)
{
    return value > VALUE_STALE;
}

/* For counts, which a damaged file can make leap again and again. */
static inline int64_t value_add_capped(int64_t sum, int64_t rise)
{
    return sum + rise < VALUE_LIMIT ? sum + rise : VALUE_LIMIT;
}

/* NAN, infinity and anything past VALUE_LIMIT become VALUE_ABSENT. */
value_t value_from_number(double number, int decimals);

/* NAN if the value is not known. */
double value_to_number(value_t value, int decimals);

/* The exact decimal, without trailing zeros: "85.1", "56". Empty if not known. Returns `out`. */
char *value_text(char out[VALUE_TEXT], value_t value, int decimals);

/* "absent", "denied" or "stale"; NULL for a known value. */
const char *value_missing_reason(value_t value);
