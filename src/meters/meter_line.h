#pragma once

#include "probes/command_meter.h"

/* The watts or degrees Celsius in a line that a meter's command printed: "7.5", "7,5 W", "70.7 F". NAN for
 * anything else, and for what no such meter can read. */
double meter_line_number(enum meter_kind kind, const char *line);
