/* glibc's iconv() loads its UTF-16 module at run time, and small systems leave the modules out. */
#include "importers/charset.h"

#include <string.h>

#include "base/text.h"

enum { ESCAPE = 0x1b, BYTE_ORDER_MARK = 0xfeff, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00 };

enum charset charset_detect(const char *start, size_t length, size_t *bom_length)
{
    *bom_length = 0;
    if (length < CHARSET_EVIDENCE)
        return CHARSET_BYTES;
    if (memcmp(start, "\xef\xbb\xbf", 3) == 0) {
        *bom_length = 3;
        return CHARSET_BYTES;
    }
    bool little = memcmp(start, "\xff\xfe", 2) == 0, big = memcmp(start, "\xfe\xff", 2) == 0;
    if (little || big)
        *bom_length = 2;
    if (little || (start[0] && !start[1] && start[2] && !start[3]))
        return CHARSET_UTF16_LITTLE;
    return big || (!start[0] && start[1] && !start[2] && start[3]) ? CHARSET_UTF16_BIG : CHARSET_BYTES;
}

static void add_character(struct buffer *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
    bytes[0] = (unsigned char)(leads[length] | code);
    buffer_add(out, bytes, length);
}

static uint32_t unit_at(enum charset charset, const char *at)
{
    uint32_t first = (unsigned char)at[0], second = (unsigned char)at[1];
    return charset == CHARSET_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

void charset_narrow(enum charset charset, struct buffer *wide, struct buffer *out)
{
    size_t at = 0;
    for (; at + 2 <= wide->length; at += 2) {
        uint32_t code = unit_at(charset, wide->data + at);
        if ((code & ~0x3ffU) == HIGH_SURROGATE) {
            if (at + 4 > wide->length)
                break;
            uint32_t low = unit_at(charset, wide->data + at + 2);
            if ((low & ~0x3ffU) == LOW_SURROGATE) {
                code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
                at += 2;
            }
        }
        add_character(out, code);
    }
    wide->length -= at;
    memmove(wide->data, wide->data + at, wide->length);
}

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
        line += length ? length : 1;
        if (code != BYTE_ORDER_MARK)
            add_character(out, as_in_numbers(code));
    }
}
