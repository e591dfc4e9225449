/* The stretches of time in which a board was loaded or throttled. Each cause has a pattern of its own. */
#pragma once

#include "reports/plot/chart.h"

void spans_define_patterns(struct svg *svg);

/* Adds the causes among `marks` to the open legend. */
void spans_legend(struct svg *svg, unsigned marks, bool inferred);

/* Shades a panel wherever the board was throttled. */
void spans_shade(const struct chart *chart, const struct trace *trace);

/* A strip that shows both, under its words, which start `indent` in. Moves down. */
void spans_lane(struct svg *svg, const struct trace *trace, double indent, const char *words);
