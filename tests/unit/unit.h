/* cmocka, with the headers that must come before it. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* cmocka has a fail() macro, which would hide ours. */
#include "base/common.h"

#include <cmocka.h>
#undef fail
#undef fail_msg

#define assert_near(actual, expected, margin) \
    check_near((actual), (expected), (margin), #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double margin, const char *name,
                              const char *file, int line)
{
    if (!(fabs(actual - expected) <= margin)) {
        print_error("%s is %g, not %g within %g\n", name, actual, expected, margin);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("no \"%s\" in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}
