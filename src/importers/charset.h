/* Text as editors, spreadsheets and terminals save it, made into plain UTF-8. */
#pragma once

#include "base/buffer.h"

/* Sets `out` to the line without colour codes or a BOM, taking bytes that are not UTF-8 as Latin-1. */
char *charset_plain_line(struct buffer *out, const char *line);
