/* What lies behind a run's result, as tables of names and values. The caller frees each. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

/* The user's notes, numbered as on the plot. */
struct table background_notes(const struct run *run);

/* The events that the course kept, by time from the first sample. */
struct table background_events(const struct run *run);
