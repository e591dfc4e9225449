#include "base/ini_edit.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static const char byte_order_mark[] = "\xef\xbb\xbf", no_break_space[] = "\xc2\xa0";

static const char *after_blanks(const char *text)
{
    while (isblank((unsigned char)*text) || text_starts(text, no_break_space))
        text += isblank((unsigned char)*text) ? 1 : strlen(no_break_space);
    return text;
}

/* Where the value begins, if the line sets `name`. */
static const char *value_in(const char *line, const char *name)
{
    if (strncasecmp(line, name, strlen(name)) != 0)
        return NULL;
    const char *sign = after_blanks(line + strlen(name));
    return *sign == '=' || *sign == ':' ? after_blanks(sign + 1) : NULL;
}

/* With the blanks before it; or `end`, if the value has no comment. */
static const char *comment_after(const char *value, const char *end)
{
    const char *at = value;
    while (at < end &&
           !(isblank((unsigned char)at[-1]) && (*at == ';' || (*at == '#' && isblank((unsigned char)at[1])))))
        at++;
    while (at > value && isblank((unsigned char)at[-1]))
        at--;
    return at;
}

static void insert_line(struct buffer *text, size_t at, const char *ending, const char *name,
                        const char *value)
{
    struct buffer out = {0};
    buffer_add(&out, text->data, at);
    buffer_format(&out, "%s%s = %s%s", ending, name, value, text->data + at);
    buffer_free(text);
    *text = out;
}

void ini_set(struct buffer *text, const char *section, const char *name, const char *value)
{
    struct buffer out = {0};
    buffer_text(text, "");
    const char *line = text->data, *ending = strstr(line, "\r\n") ? "\r\n" : "\n";
    buffer_text(&out, text_starts(line, byte_order_mark) ? byte_order_mark : "");
    line += out.length;

    bool inside = false, found = false;
    size_t section_end = 0; /* in `out`, after its last line that is not blank or a comment */
    while (*line) {
        const char *start = after_blanks(line), *end = line + strcspn(line, "\r\n");
        if (*start == '[')
            inside = text_starts(start + 1, section) && start[1 + strlen(section)] == ']';
        const char *old = inside ? value_in(start, name) : NULL;
        if (old) {
            const char *comment = comment_after(old, end);
            buffer_format(&out, "%.*s%s%s", (int)(old - line), line, value,
                          comment == old && old < end ? " " : "");
            line = comment;
            found = true;
        }
        buffer_add(&out, line, (size_t)(end - line));
        if (inside && start < end && *start != ';' && *start != '#')
            section_end = out.length;
        line = end + strspn(end, "\r\n");
        buffer_add(&out, end, (size_t)(line - end));
    }
    if (!found && section_end)
        insert_line(&out, section_end, ending, name, value);
    else if (!found)
        buffer_format(&out, "%s[%s]%s%s = %s%s", out.length ? ending : "", section, ending, name, value,
                      ending);
    buffer_free(text);
    *text = out;
}
