/* Keys that arrive together. A terminal need not mark a paste, and sends Alt-y as Esc and then y, so only the
 * company that a `y` keeps can tell whether it is meant to start a load.
 */
#pragma once

#include "ui/scene.h"

/* The gap is longer than a USB serial adapter holds bytes back, and shorter than one between keystrokes. */
enum { BURST_GAP_MS = 20, BURST_SIZE = 256 };

/* Zero-initialise it. */
struct burst {
    int keys[BURST_SIZE];
    int count;
    int64_t began_ms, due_ms; /* the latter is when to judge it, unless more comes */
    int64_t wary_until_ms;    /* the rest of a paste may still be on its way */
};

enum burst_kind {
    BURST_KEYS, /* typed, or sent by a script */
    BURST_ALT,  /* each key follows an Esc */
    BURST_TEXT,
};

/* There must be room for the key. */
void burst_add(struct burst *burst, int key, int64_t now_ms);

/* The caller then uses the keys, and sets `count` to 0. */
enum burst_kind burst_judge(struct burst *burst, const struct scene *scene, int64_t now_ms);
