#include "model/value.h"

#include <math.h>

static const double scales[VALUE_MAX_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

value_t value_from_number(double number, int decimals)
{
    double scaled = number * scales[decimals];
    if (!(fabs(scaled) <= (double)VALUE_LIMIT))
        return VALUE_ABSENT;
    return (value_t)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}

double value_to_number(value_t value, int decimals)
{
    return value_known(value) ? (double)value / scales[decimals] : NAN;
}

char *value_text(char out[VALUE_TEXT], value_t value, int decimals)
{
    char *end = out;
    if (value_known(value)) {
        uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
        for (; decimals > 0 && size % 10 == 0; decimals--)
            size /= 10;
        char digits[VALUE_TEXT];
        int count = 0;
        do {
            digits[count++] = (char)('0' + size % 10);
            size /= 10;
        } while (size || count <= decimals);
        if (value < 0)
            *end++ = '-';
        for (; count > 0; count--) {
            if (count == decimals)
                *end++ = '.';
            *end++ = digits[count - 1];
        }
    }
    *end = '\0';
    return out;
}

const char *value_missing_reason(value_t value)
{
    if (value_known(value))
        return NULL;
    return value == VALUE_DENIED ? "denied" : value == VALUE_STALE ? "stale" : "absent";
}
