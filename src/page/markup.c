#include "page/markup.h"

#include <string.h>

#include "base/text.h"

static bool xml_allows(uint32_t code)
{
    return code < ' ' ? code == '\t' || code == '\n' || code == '\r' : code != 0xfffe && code != 0xffff;
}

void markup_text(struct buffer *out, const char *text)
{
    static const char marks[] = "<>&\"'";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    while (*text) {
        uint32_t code;
        size_t length = text_decode(text, &code);
        const char *mark = strchr(marks, *text);
        if (mark)
            buffer_text(out, entities[mark - marks]);
        else if (length && xml_allows(code)) /* one bad or cut character would spoil the whole file */
            buffer_add(out, text, length);
        text += length ? length : 1;
    }
}

void markup_between(struct buffer *out, const char *before, const char *text, const char *after)
{
    buffer_text(out, before);
    markup_text(out, text);
    buffer_text(out, after);
}
