/* What lies behind a run's result, as tables of names and values. The caller frees each. */
#pragma once

#include "reports/run.h"
#include "reports/table.h"

/* The board, its settings and supply, and the devices attached at the end. */
struct table background_board(const struct run *run);

/* The user's notes, numbered as on the plot. */
struct table background_notes(const struct run *run);

/* The events that the course kept, by time from the first sample. */
struct table background_events(const struct run *run);
