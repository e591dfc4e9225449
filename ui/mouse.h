/* What the mouse does. It works through the keys, and never starts a load by itself. */
#pragma once

#include "ui/bindings.h"

/* `key` is PRESS_CLICK or one of the wheel's. The place counts from 0. */
enum request mouse_use(struct scene *scene, struct controls controls, int key, int x, int y);
