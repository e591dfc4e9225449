#pragma once

#include "base/buffer.h"

/* Appends text as HTML or SVG, for an element or a quoted attribute. */
void markup_text(struct buffer *out, const char *text);

/* Appends `before`, the text as above, and `after`. */
void markup_between(struct buffer *out, const char *before, const char *text, const char *after);
