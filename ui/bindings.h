/* What each key does. */
#pragma once

#include "ui/scene.h"

/* What is left for the owner of the screen to do. */
enum request { REQUEST_NOTHING, REQUEST_REDRAW, REQUEST_NEXT_THEME };

/* Changes the scene, or sends a control. `key` is from ui/keys.h. */
enum request bindings_press(struct scene *scene, struct controls controls, int key);
