#include "ui/old_codes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TIMES = 9999 };

struct new_code {
    const char *start, *end; /* NULL if there is none */
    long times;
    char letter;
};

static struct new_code find_new_code(const char *text)
{
    while ((text = strstr(text, "\033["))) {
        const char *digits = text + 2, *letter = digits + strspn(digits, "0123456789");
        if (letter > digits && (*letter == 'b' || *letter == 'S' || *letter == 'T'))
            return (struct new_code){text, letter + 1, strtol(digits, NULL, 10), *letter};
        text = letter;
    }
    return (struct new_code){NULL};
}

void old_codes_only(struct buffer *codes, size_t start)
{
    if (!find_new_code(codes->data + start).start)
        return;
    char *original = must_copy(codes->data + start);
    const char *rest = original;
    codes->length = start;
    for (struct new_code code; (code = find_new_code(rest)).start; rest = code.end) {
        buffer_add(codes, rest, (size_t)(code.start - rest));
        char last[2] = ""; /* curses repeats single bytes only */
        if (code.start > original)
            last[0] = code.start[-1];
        for (long i = 0; i < code.times && i < MOST_TIMES; i++)
            buffer_text(codes, code.letter == 'S' ? "\n" : code.letter == 'T' ? "\033M" : last);
    }
    buffer_text(codes, rest);
    free(original);
}
