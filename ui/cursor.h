/* The time cursor, which goes back through a live run while that goes on. */
#pragma once

#include "ui/scene.h"

/* Takes the arrows, `e` and `E`. False for any other key. */
bool cursor_press(struct scene *scene, int key);

/* Goes to the sample nearest the time. */
void cursor_go_to(struct scene *scene, int64_t t_ms);
