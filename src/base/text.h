/* Strings in fixed buffers, and text from users and devices. */
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "base/common.h"

/* These cut what does not fit, always terminate, and return `out`. */
char *text_copy(char *out, size_t size, const char *text);
char *text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
char *text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* text_format() inside a printf-like function, from that function's own `format` and arguments. */
#define FORMAT_ARGUMENTS(out, size, format) \
    do { \
        va_list args; \
        va_start(args, format); \
        vsnprintf(out, size, format, args); \
        va_end(args); \
    } while (0)

/* In place: tabs and line ends become spaces; other controls, direction overrides and broken UTF-8 '?'. */
char *text_clean(char *text);

/* Cuts trailing white space in place, and returns the first character that is none. */
char *text_trim(char *text);

bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);

/* What follows the last slash. The basename() of musl writes to its argument. */
const char *file_name(const char *path);

/* False if either is NULL, which suits facts that may be missing. */
bool text_is(const char *text, const char *other);

/* Decodes one UTF-8 character. Returns its length in bytes, or 0 if it is broken. */
size_t text_decode(const char *text, uint32_t *code_point);

uint32_t text_hash(const char *text);
