/* What a user asks for at the keyboard. It flows against the records, from ui/ to their producer. */
#pragma once

#include "model/record.h"

enum control_kind {
    CONTROL_QUIT,        /* the producer winds up, and closes the queue */
    CONTROL_TOGGLE_LOAD, /* text: the load's name */
    CONTROL_WORKERS,     /* amount: +1 or -1 */
    CONTROL_STOP_LOADS,
    CONTROL_TOGGLE_RECORDING,
    CONTROL_NOTE,     /* text */
    CONTROL_INTERVAL, /* amount: ms between samples */

    /* Replay only. */
    CONTROL_PAUSE,   /* toggles */
    CONTROL_SPEED,   /* amount: +1 faster, -1 slower */
    CONTROL_STEP,    /* amount: +1 or -1 sample; pauses */
    CONTROL_SEEK_BY, /* amount: ms, held to the run's ends */
    CONTROL_GO_TO,   /* text: a time, as the user typed it */
    CONTROL_EVENT,   /* amount: +1 the next event, -1 the one before */
};

struct control {
    enum control_kind kind;
    int64_t amount;
    char text[256];
};

/* `send` never blocks, and may be called from any thread. */
struct controls {
    void (*send)(void *context, const struct control *control);
    void *context;
};
