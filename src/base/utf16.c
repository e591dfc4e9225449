#include "base/utf16.h"

#include <errno.h>
#include <iconv.h>

#include "base/text.h"

const char *utf16_encoding(const struct buffer *text)
{
    /* Without a BOM, every other byte of the first two characters is 0. */
    const char *start = text->data;
    bool enough = text->length >= UTF16_EVIDENCE;
    if (text_starts(start, "\xff\xfe") || (enough && start[0] && !start[1] && start[2] && !start[3]))
        return "UTF-16LE";
    if (text_starts(start, "\xfe\xff") || (enough && !start[0] && start[1] && !start[2] && start[3]))
        return "UTF-16BE";
    return NULL;
}

int utf16_decode(const char *encoding, struct buffer *wide, struct buffer *out, struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return fail(error, ENOTSUP, "this system's iconv cannot read %s; save the file as UTF-8", encoding);
    size_t left = wide->length, room = 2 * left;
    char *from = wide->data, *to = buffer_reserve(out, room);
    while (iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ) {
        from += 2, left -= 2;
        *to++ = '?', room--;
    }
    iconv_close(converter);
    *to = '\0';
    out->length = (size_t)(to - out->data);
    buffer_drop(wide, wide->length - left);
    return 0;
}
