#include "importers/charset.h"

#include "base/text.h"

enum { ESCAPE = 0x1b, BYTE_ORDER_MARK = 0xfeff };

/* ECMA-48: "ESC [" and parameters, or "ESC" and intermediates as in "ESC ( B"; then one final byte. */
static const char *after_escape(const char *at)
{
    bool control_sequence = *++at == '[';
    at += control_sequence;
    while (*at >= ' ' && *at <= (control_sequence ? '?' : '/'))
        at++;
    return *at ? at + 1 : at;
}

static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (text[length] && text[length] != ESCAPE && (unsigned char)text[length] < 0x80)
        length++;
    return length;
}

/* The no-break spaces, minus sign and full-width figures that typeset numbers have. */
static uint32_t as_in_numbers(uint32_t code)
{
    if (code == 0xa0 || code == 0x202f || code == 0x2009)
        return ' ';
    if (code >= 0xff0d && code <= 0xff1a)
        return code - 0xff0d + '-';
    return code == 0x2212 ? '-' : code;
}

char *charset_plain_line(struct buffer *out, const char *line)
{
    buffer_clear(out);
    for (;;) {
        size_t length = plain_length(line);
        buffer_add(out, line, length);
        line += length;
        if (!*line)
            return out->data;
        if (*line == ESCAPE) {
            line = after_escape(line);
            continue;
        }
        uint32_t code = (unsigned char)*line;
        length = text_decode(line, &code);
        if (as_in_numbers(code) < 0x80)
            buffer_add(out, &(char){(char)as_in_numbers(code)}, 1);
        else if (!length) /* Latin-1 takes two bytes in UTF-8 */
            buffer_add(out, (unsigned char[]){0xc0 | code >> 6, 0x80 | (code & 0x3f)}, 2);
        else if (code != BYTE_ORDER_MARK)
            buffer_add(out, line, length);
        line += length ? length : 1;
    }
}
