/* Throttling by one cause: its tally, and the events that tell of it. */
#pragma once

#include "analysis/readings.h"
#include "analysis/timeline.h"

struct episodes {
    enum cause cause;
    struct cause_tally tally;
    bool on, counting;
    bool seen_clear; /* some sample has ruled the cause out */
    int64_t total_ms;

    /* What the timeline has yet to hear the end of. While the state flaps, that is many episodes. */
    struct spell {
        int64_t episodes, throttled_ms, last_ms;
        bool begun;   /* the timeline holds a begin */
        bool waiting; /* for calm */
    } spell;
    struct allowance allowance;
};

void episodes_init(struct episodes *episodes, enum cause cause);

/* Whether the readings' moment opens an episode. If so, episodes_begin() must follow episodes_take(). */
bool episodes_take(struct episodes *episodes, const struct readings *readings, struct timeline *timeline);

/* `earlier_ms` is throttled time that passed before the episode was certain. */
void episodes_begin(struct episodes *episodes, const struct onset *onset, int64_t earlier_ms,
                    struct timeline *timeline);

/* Tells what was held back, as the run ends. */
void episodes_finish(struct episodes *episodes, struct timeline *timeline);

/* Appends " 40 s after the load began, at 85.1 C", or as much of that as is known. */
void onset_append(char *out, size_t size, const struct onset *onset);
