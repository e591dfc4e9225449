#include "base/ini_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf16.h"

enum { MAX_FILE_BYTES = 256 * 1024, MAX_LINE_BYTES = 4096, MAX_NAME_BYTES = 128 };

struct parse {
    const char *next;
    char line[MAX_LINE_BYTES];
    int number, failed_at;
    bool line_was_cut;
    ini_entry_fn *entry;
    void *context;
    struct error cause;
};

/* Feeds inih one trimmed line at a time: it would take an indented line for the rest of the one before. */
static char *next_line(char *out, int size, void *context)
{
    struct parse *parse = context;
    if (!*parse->next || parse->failed_at)
        return NULL;
    parse->number++;
    parse->next += strspn(parse->next, " \t");
    size_t length = strcspn(parse->next, "\r\n");
    if (length >= sizeof parse->line) {
        parse->failed_at = parse->number;
        fail(&parse->cause, EINVAL, "the line is longer than %d bytes", MAX_LINE_BYTES - 1);
        return NULL;
    }
    text_copy(parse->line, length + 1, parse->next);
    parse->next += length;
    parse->next += text_starts(parse->next, "\r\n") ? 2 : *parse->next != '\0';
    parse->line_was_cut = length > (size_t)size - 3;
    return text_copy(out, (size_t)size - 2, parse->line);
}

/* Drops quotes, or else a "# comment". A colour's # has no space after it. */
static char *plain_value(char *value)
{
    char *closing = value[0] == '"' || value[0] == '\'' ? strchr(value + 1, value[0]) : NULL;
    const char *rest = closing ? closing + 1 + strspn(closing + 1, " \t") : NULL;
    if (rest && (!*rest || *rest == '#')) {
        *closing = '\0';
        return value + 1;
    }
    for (char *hash = strchr(value, '#'); hash; hash = strchr(hash + 1, '#'))
        if (hash > value && isblank((unsigned char)hash[-1]) && isblank((unsigned char)hash[1]))
            *hash = '\0';
    return text_trim(value);
}

static int take_entry(void *context, const char *section, const char *written_name, const char *written_value)
{
    struct parse *parse = context;
    char name[MAX_NAME_BYTES], value[MAX_LINE_BYTES];
    for (char *next = text_copy(name, sizeof name, written_name); *next; next++)
        *next = (char)tolower((unsigned char)*next);

    int result;
    if (text_ends(name, "command")) /* quotes, ; and # are the shell's */
        result = parse->entry(parse->context, section, name,
                              text_trim(parse->line + strcspn(parse->line, "=:") + 1), &parse->cause);
    else if (parse->line_was_cut)
        result = fail(&parse->cause, EINVAL, "the line is too long");
    else
        result = parse->entry(parse->context, section, name,
                              plain_value(text_copy(value, sizeof value, written_value)), &parse->cause);
    if (result < 0)
        parse->failed_at = parse->number;
    return result == 0;
}

int ini_read_text(const char *text, const char *name, ini_entry_fn *entry, void *context, struct error *error)
{
    struct parse parse = {.next = text, .entry = entry, .context = context};
    if (text_starts(text, "\xef\xbb\xbf"))
        parse.next += 3;
    int line = ini_parse_stream(next_line, &parse, take_entry, &parse);
    if (line && line != parse.failed_at)
        return fail(error, EINVAL, "%s:%d: expected \"name = value\" or \"[section]\"", name, line);
    if (parse.failed_at)
        return fail(error, EINVAL, "%s:%d: %s", name, parse.failed_at, parse.cause.text);
    return 0;
}

/* They come with text that is copied from a web page. */
static void replace_no_break_spaces(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool no_break = text_starts(in, "\xc2\xa0");
        in += no_break;
        *out++ = (char)(no_break ? ' ' : *in);
    }
    *out = '\0';
}

int ini_read_bytes(const char *path, struct buffer *text, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    int code = file ? 0 : errno;
    buffer_text(text, "");
    if (file) {
        char chunk[1024];
        for (size_t length; text->length <= MAX_FILE_BYTES && (length = fread(chunk, 1, sizeof chunk, file));)
            buffer_add(text, chunk, length);
        code = ferror(file) ? errno : 0;
        fclose(file);
    }
    if (code)
        return fail(error, code == ENOTDIR ? ENOENT : code, "cannot read %s: %s", path, strerror(code));
    if (text->length > MAX_FILE_BYTES)
        return fail(error, EFBIG, "%s is larger than %d KiB", path, MAX_FILE_BYTES / 1024);
    return 0;
}

static int load(const char *path, struct buffer *text, struct error *error)
{
    int code = ini_read_bytes(path, text, error);
    if (code)
        return code;
    const char *encoding = utf16_encoding(text);
    if (encoding) {
        struct buffer wide = *text;
        *text = (struct buffer){0};
        code = utf16_decode(encoding, &wide, text, NULL);
        buffer_free(&wide);
    }
    if (code)
        return fail(error, -code, "this system's iconv cannot read %s; save it as UTF-8", path);
    if (strlen(text->data) != text->length)
        return fail(error, EINVAL, "%s is not a text file: it holds a NUL byte", path);
    replace_no_break_spaces(text->data);
    return 0;
}

int ini_read_file(const char *path, ini_entry_fn *entry, void *context, struct error *error)
{
    struct buffer text = {0};
    int result = load(path, &text, error);
    if (result == 0)
        result = ini_read_text(text.data, path, entry, context, error);
    buffer_free(&text);
    return result;
}
