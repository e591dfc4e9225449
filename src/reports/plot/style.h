#pragma once

#include "base/buffer.h"
#include "page/chart_options.h"

/* The CSS of plots, for a page or for an SVG file `alone`. */
void style_write(struct buffer *out, enum chart_theme theme, bool alone);
