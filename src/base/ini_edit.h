/* Changing one value in the text of an INI file, and nothing else in it. */
#pragma once

#include "base/buffer.h"

/* Rewrites every line that sets `name` in the section, keeping its comment. If there is none, a line is added
 * to the section, and the section to the file. */
void ini_set(struct buffer *text, const char *section, const char *name, const char *value);
