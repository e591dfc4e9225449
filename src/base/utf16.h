/* UTF-16 is Notepad's "Unicode", and what PowerShell's > writes. */
#pragma once

#include "base/buffer.h"

enum { UTF16_EVIDENCE = 4 };

/* The encoding that the first UTF16_EVIDENCE bytes show, or NULL if it is not UTF-16. */
const char *utf16_encoding(const struct buffer *text);

/* Moves the whole characters of `wide`, a BOM too, to the end of `out` as UTF-8. A broken one becomes '?'. */
int utf16_decode(const char *encoding, struct buffer *wide, struct buffer *out, struct error *error);
