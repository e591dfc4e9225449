/* The "events" column of our own CSV, which is read only where no "records" say the same exactly. */
#pragma once

#include "model/stream.h"

/* Says the verdict that the first row's `cell` gives for the whole run, or that it gives none. */
void own_events_say_verdict(struct stream *stream, const char *cell);

/* Says again those events of `cell` that no series shows, and that bar a pass. */
void own_events_say_faults(struct stream *stream, const char *cell);
