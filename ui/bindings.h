/* What each key does. */
#pragma once

#include "ui/scene.h"

/* What is left for the owner of the screen to do. */
enum request {
    REQUEST_NOTHING,
    REQUEST_REDRAW,
    REQUEST_NEXT_THEME,
    REQUEST_PREVIOUS_THEME,
    REQUEST_SAVE,
    REQUEST_LIVE /* leave a finished test */
};

/* Changes the scene, or sends a control. `key` is from ui/keys.h. */
enum request bindings_press(struct scene *scene, struct controls controls, int key);

/* The load that the key toggles, or NULL. */
const char *bindings_load_of(const struct scene *scene, int key);

/* Asks before it presses the key of a load, where the user may not have meant it. */
void bindings_offer_load(struct scene *scene, int key);

/* Whether keys are going into a line of text. */
bool bindings_are_typing(const struct scene *scene);
