/* From the kernel's numbers to ours. Each keeps the reason why a value is missing. */
#pragma once

#include "model/stream.h"

/* Rounded to the nearest. */
value_t reading_divided(value_t value, int divisor);

/* Absent outside the range: drivers report "no reading" as a wild number. */
value_t reading_within(value_t value, value_t lowest, value_t highest);

/* Millidegrees that a working chip can have. */
value_t reading_temperature(value_t millidegrees);

/* Millidegrees that make sense as a limit. Zero and less mean that it is switched off. */
value_t reading_limit(value_t millidegrees);

/* Says a fact in units from its thousandths, if they are known: degrees, or MHz from kHz. */
void reading_fact_from_milli(struct stream *stream, enum fact_kind kind, const char *instance, value_t value);

/* Declares a series with another origin than its role's usual one. */
int reading_series_from(struct stream *stream, enum role role, const char *instance, enum origin origin);
