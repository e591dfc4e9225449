/* Earlier samples of a live run, for the time cursor. Their number is bounded: old ones are thinned, the more
 * the older they are, and those at an event go last.
 */
#pragma once

#include "findings/describe.h"

enum { PAST_SAMPLES = 768 };

/* Zero-initialise it. */
struct past {
    struct snapshot **snapshots; /* the oldest first */
    int count;
    bool event_waits; /* for the sample after it */
};

void past_free(struct past *past);

/* Keeps the model's latest sample, with what was concluded from it. */
void past_add(struct past *past, const struct model *model, const struct summary *summary,
              const struct words *state);

/* To be told of a fact before the model is, and of an event after. */
void past_note_fact(struct past *past, const struct model *model, const struct fact *fact);
void past_note_event(struct past *past, int64_t t_ms);

int64_t past_time(const struct past *past, int index);

/* The last sample at or before the time, or -1. */
int past_index_at(const struct past *past, int64_t t_ms);

/* Gives `then`, a copy of the present model, the readings and loads of that sample. */
void past_recall_readings(const struct past *past, int index, struct model *then);

/* The same, with the facts too. In `summary`, the moment, peaks, energy and episodes are set back. */
void past_recall(const struct past *past, int index, struct model *then, struct summary *summary,
                 struct words *state);
