#include "recording/row.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum { SAFE_DIGITS = 15 }; /* always within VALUE_LIMIT */

static const char *scan_word(const char *at, value_t *value)
{
    static const struct {
        const char *text;
        size_t length;
        value_t value;
    } words[] = {{"null", 4, VALUE_ABSENT}, {"\"denied\"", 8, VALUE_DENIED}, {"\"stale\"", 7, VALUE_STALE}};

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(at, words[i].text, words[i].length) == 0) {
            *value = words[i].value;
            return at + words[i].length;
        }
    }
    return NULL;
}

static inline const char *scan_value(const char *at, value_t *value)
{
    bool negative = *at == '-';
    const char *start = at + negative, *end = start;
    uint64_t number = 0;
    for (unsigned digit; (digit = (unsigned char)*end - (unsigned)'0') < 10; end++)
        number = number * 10 + digit;
    if (end == start)
        return scan_word(at, value);
    if (end - start > SAFE_DIGITS)
        return NULL;
    *value = negative ? -(value_t)number : (value_t)number;
    return end;
}

bool row_scan(struct row *row, const char *line)
{
    const char *at = line[0] == '[' ? scan_value(line + 1, &row->t_ms) : NULL;
    size_t count = 0;
    while (at && *at == ',' && count < MAX_SERIES)
        at = scan_value(at + 1, &row->values[count++]);
    row->count = count;
    row->extra = false;
    return at && at[0] == ']' && !at[1] && value_known(row->t_ms);
}

bool row_integer(const json_t *json, int64_t *number)
{
    double real = json_number_value(json);
    if (!json_is_number(json) || fabs(real) > (double)VALUE_LIMIT || real != floor(real))
        return false;
    *number = (int64_t)real;
    return true;
}

static bool value_from_json(const json_t *json, value_t *value)
{
    /* A reason that only a later version knows still means that there is no reading. */
    const char *reason = json_string_value(json);
    *value = text_is(reason, "denied") ? VALUE_DENIED : text_is(reason, "stale") ? VALUE_STALE : VALUE_ABSENT;
    return reason || json_is_null(json) || row_integer(json, value);
}

bool row_from_json(struct row *row, const json_t *array)
{
    if (!row_integer(json_array_get(array, 0), &row->t_ms))
        return false;
    size_t size = json_array_size(array);
    const json_t *marks = json_array_get(array, size - 1);
    row->extra = json_is_true(json_object_get(marks, "extra"));
    row->count = size - (json_is_object(marks) ? 2 : 1);
    if (row->count > MAX_SERIES)
        return false;
    for (size_t i = 0; i < row->count; i++)
        if (!value_from_json(json_array_get(array, i + 1), &row->values[i]))
            return false;
    return true;
}
