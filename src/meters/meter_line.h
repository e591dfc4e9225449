/* From the bytes that a meter's command prints to a reading. */
#pragma once

#include "probes/command_meter.h"

/* Zero-initialise it. */
struct meter_lines {
    char line[64], last_line[64];
    size_t length; /* of the line so far, which may be more than is kept */
};

/* Of the lines that these bytes end, the last that is not blank; or "". It lasts until the next call. */
const char *meter_lines_take(struct meter_lines *lines, const char *bytes, size_t count);

/* The watts or degrees Celsius in a line that a meter's command printed: "7.5", "7,5 W", "70.7 F". NAN for
 * anything else, and for what no such meter can read. */
double meter_line_number(enum meter_kind kind, const char *line);
