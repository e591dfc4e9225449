#include "base/common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

int fail(struct error *error, int code, const char *format, ...)
{
    if (error) {
        FORMAT_ARGUMENTS(error->text, sizeof error->text, format);
        text_clean(error->text);
    }
    return -code;
}

int complain(const char *format, ...)
{
    char line[1024];
    FORMAT_ARGUMENTS(line, sizeof line, format);
    fprintf(stderr, "soaktop: %s\n", text_clean(line));
    return EXIT_UNUSABLE;
}

void (*before_giving_up)(void);

void give_up(const char *format, ...)
{
    char line[256];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    if (before_giving_up)
        before_giving_up();
    _exit(complain("%s", line));
}

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("soaktop: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *must_alloc(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size));
}

void *must_resize(void *old, size_t count, size_t size)
{
    return or_abort(reallocarray(old, count ? count : 1, size));
}

char *must_copy(const char *text)
{
    return or_abort(strdup(text));
}
