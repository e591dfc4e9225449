/* The rhythm of a pulsed load. The core thread keeps it, so that a reading cannot slip past a pulse's end. */
#pragma once

#include "loads/loader.h"

struct pulse {
    int64_t length_ms; /* 0 unless a load is being pulsed */
    bool resting;
    int64_t since_ms;       /* the last turn */
    int64_t read_ms, on_ms; /* the last reading, and the time on between it and the last turn */
};

void pulse_start(struct pulse *pulse, int64_t length_ms, int64_t now_ms);

/* INT64_MAX without a pulsed load. */
int64_t pulse_turn_ms(const struct pulse *pulse);

/* Halts or resumes all loads. */
void pulse_turn(struct pulse *pulse, struct loader *loader, int64_t now_ms);

/* Sets the series that say where in the rhythm a sample lies. `fresh`: the board is read for it. */
void pulse_publish(struct pulse *pulse, struct stream *stream, bool fresh);
