/* Draws a whole frame. */
#pragma once

#include "ui/scene.h"

void compose_frame(struct canvas *canvas, struct scene *scene);

/* Keeps the frame that is there, and says over its keys that a replay is seeking. */
void compose_seeking(struct canvas *canvas);
