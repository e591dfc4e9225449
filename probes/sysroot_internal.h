/* What sysroot.c, which finds files, shares with kernel_file.c, which reads them. */
#pragma once

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "probes/sysroot.h"

struct sysroot {
    char *dir; /* without a trailing slash; empty for this machine */
    bool host, frozen;
    void (*saw)(void *context, const struct sight *sight);
    void *context;
};

/* Declares `name` and fills it from the caller's printf arguments. A path that is too long names nothing. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FORMAT_PATH(name, format) \
    char name[KERNEL_PATH_SIZE]; \
    do { \
        va_list args; \
        va_start(args, format); \
        if (vsnprintf(name, sizeof name, format, args) >= (int)sizeof name) \
            name[0] = '\0'; \
        va_end(args); \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* How this process must spell `path`. Under a sysroot that is its directory, then a path without links. */
int sysroot_find(struct sysroot *root, const char *path, char found[PATH_MAX]);

/* Tells the observer about something that sysroot_find() has found. */
void sysroot_report(struct sysroot *root, enum sight_kind kind, const char *found, const char *data,
                    size_t length);
