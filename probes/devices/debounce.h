/* Turns the levels of a push button that closes to ground into presses. */
#pragma once

#include "base/common.h"

enum { DEBOUNCE_MS = 20 }; /* how long a level must hold to count */

struct debouncer {
    bool settled_high, high;
    int64_t changed_ms;
};

/* Takes the level at a time, changed or not. Returns whether that shows a new press. */
bool debounce_level(struct debouncer *button, bool high, int64_t t_ms);
