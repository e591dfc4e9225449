/* The "name: value" lines of /proc/cpuinfo and /proc/meminfo. */
#pragma once

#include "base/common.h"

/* Enough of /proc/cpuinfo for the first CPU of any machine, and for the closing lines of a small board. */
enum { CPUINFO_SIZE = 8192 };

/* Where the value of the first line called `name` starts, or NULL. `text` may be NULL. */
const char *proc_field(const char *text, const char *name);

/* That value as a string. On failure `out` is empty and the result false. */
bool proc_field_text(char *out, size_t size, const char *text, const char *name);

/* The start of the next line, or NULL after the last. */
const char *proc_next_line(const char *line);
