#include "base/text.h"

#include <string.h>

char *text_copy(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    memmove(out, text, length);
    out[length] = '\0';
    return out;
}

char *text_format(char *out, size_t size, const char *format, ...)
{
    FORMAT_ARGUMENTS(out, size, format);
    return out;
}

char *text_append(char *out, size_t size, const char *format, ...)
{
    size_t used = strlen(out);
    FORMAT_ARGUMENTS(out + used, size - used, format);
    return out;
}

size_t text_decode(const char *text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    *code_point = code;
    return length;
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

char *text_clean(char *text)
{
    char *out = text;
    for (const char *in = text; *in;) {
        uint32_t code = 0;
        size_t length = text_decode(in, &code);
        if (!length || is_control(code)) {
            *out++ = code == '\t' || code == '\n' || code == '\r' ? ' ' : '?';
            in += length ? length : 1;
            continue;
        }
        while (length--)
            *out++ = *in++;
    }
    *out = '\0';
    return text;
}

char *text_trim(char *text)
{
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
    return text;
}

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_is(const char *text, const char *other)
{
    return text && other && strcmp(text, other) == 0;
}

uint32_t text_hash(const char *text)
{
    uint32_t hash = 2166136261U; /* FNV-1a */
    while (*text)
        hash = (hash ^ (unsigned char)*text++) * 16777619U;
    return hash;
}
