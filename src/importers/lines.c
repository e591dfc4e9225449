#include "importers/lines.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "base/utf16.h"

enum { READ_SIZE = 64 << 10 };

void lines_open(struct lines *lines, int fd)
{
    *lines = (struct lines){.bytes = bytes_open(fd)};
    buffer_text(&lines->window, "");
}

void lines_close(struct lines *lines)
{
    bytes_close(lines->bytes);
    buffer_free(&lines->window);
    buffer_free(&lines->wide);
}

static int read_into(struct lines *lines, struct buffer *buffer, struct error *error)
{
    ssize_t length = bytes_read(lines->bytes, buffer_reserve(buffer, READ_SIZE), READ_SIZE, error);
    if (length > 0) {
        buffer->length += (size_t)length;
        lines->passed += length;
    }
    buffer->data[buffer->length] = '\0';
    lines->ended = length <= 0;
    return length < 0 ? (int)length : 0;
}

static int start(struct lines *lines, struct error *error)
{
    int result = 0;
    do
        result = read_into(lines, &lines->window, error);
    while (!lines->ended && lines->window.length < UTF16_EVIDENCE);
    lines->encoding = utf16_encoding(&lines->window);
    if (lines->encoding) {
        buffer_add(&lines->wide, lines->window.data, lines->window.length);
        buffer_clear(&lines->window);
    }
    return result;
}

static int refill(struct lines *lines, struct error *error)
{
    static const char bom[] = "\xef\xbb\xbf";
    size_t done = lines->marked ? lines->mark.at : lines->place.at;
    buffer_drop(&lines->window, done);
    lines->place.at -= done;
    lines->mark.at = 0;

    struct buffer *target = lines->encoding ? &lines->wide : &lines->window;
    int result = lines->started ? read_into(lines, target, error) : start(lines, error);
    if (!result && lines->encoding)
        result = utf16_decode(lines->encoding, &lines->wide, &lines->window, error);
    if (!lines->started && text_starts(lines->window.data, bom))
        buffer_drop(&lines->window, strlen(bom));
    lines->started = true;
    return result;
}

static void put_line_end_back(struct lines *lines)
{
    if (lines->line_end)
        lines->window.data[lines->place.at - 1] = lines->line_end;
    lines->line_end = '\0';
}

/* Steps over the second half of a CRLF, or the rest of a run of NULs. */
static void skip_ending(struct lines *lines)
{
    struct line_place *place = &lines->place;
    const struct buffer *window = &lines->window;
    while (place->among_nuls && place->at < window->length && !window->data[place->at])
        place->at++;
    if (place->after_return && place->at < window->length) {
        place->at += window->data[place->at] == '\n';
        place->after_return = false;
    }
}

static int deliver(struct lines *lines, size_t length)
{
    struct line_place *place = &lines->place;
    char *text = lines->window.data + place->at;
    bool last = place->at + length == lines->window.length;
    lines->text = text;
    lines->line_end = text[length];
    text[length] = '\0';
    if (last)
        lines->end = lines->bytes->gunzip.cut_short ? LINE_TORN : LINE_LAST;
    else
        lines->end = lines->line_end ? LINE_WHOLE : LINE_TORN;

    /* What follows NULs is, to an editor, still the same line. */
    place->number += !place->among_nuls && !place->in_long_line;
    if (place->in_long_line) {
        lines->text = "";
        lines->end = LINE_TORN;
        place->in_long_line = false;
    }
    place->at += length + !last;
    place->after_return = lines->line_end == '\r';
    place->among_nuls = !last && !lines->line_end;
    return 1;
}

static int tear_off(struct lines *lines, size_t length)
{
    struct line_place *place = &lines->place;
    place->number += !place->among_nuls && !place->in_long_line;
    *place = (struct line_place){place->at + length, place->number, .in_long_line = true};
    lines->text = "";
    lines->end = LINE_TORN;
    return 1;
}

int lines_next(struct lines *lines, struct error *error)
{
    put_line_end_back(lines);
    for (size_t length = 0;;) {
        skip_ending(lines);
        length += strcspn(lines->window.data + lines->place.at + length, "\r\n");
        if (length > MAX_LINE_BYTES && lines->tears_long)
            return tear_off(lines, length);
        if (length > MAX_LINE_BYTES) {
            lines->place.number++;
            return fail(error, E2BIG, "the line is longer than %d MiB, which is the limit",
                        MAX_LINE_BYTES >> 20);
        }
        if (lines->place.at + length < lines->window.length)
            return deliver(lines, length);
        if (lines->ended)
            return length ? deliver(lines, length) : 0;
        /* An endless run of NULs must come back to the caller, who keeps the limits. */
        bool only_nuls = lines->place.among_nuls && !length;
        int result = refill(lines, error);
        if (result < 0)
            return result;
        if (only_nuls && !lines->ended && !lines->window.data[lines->place.at]) {
            lines->text = "";
            lines->end = LINE_WHOLE;
            return 1;
        }
    }
}

void lines_mark(struct lines *lines)
{
    lines->mark = lines->place;
    lines->marked = true;
}

void lines_rewind(struct lines *lines)
{
    put_line_end_back(lines);
    lines->place = lines->mark;
    lines->marked = false;
}

struct line_hold lines_hold(struct lines *lines)
{
    struct line_hold hold = {lines->place, lines->end, lines->marked};
    if (!lines->marked)
        lines_mark(lines);
    hold.place.at -= lines->mark.at;
    return hold;
}

void lines_return(struct lines *lines, struct line_hold hold)
{
    put_line_end_back(lines);
    lines->place = hold.place;
    lines->place.at += lines->mark.at;
    lines->end = hold.end;
    lines_release(lines, hold);
}

void lines_release(struct lines *lines, struct line_hold hold)
{
    lines->marked = hold.was_marked;
}

bool lines_lookahead_full(const struct lines *lines)
{
    return lines->place.at - lines->mark.at >= MAX_LOOKAHEAD_BYTES;
}

bool lines_ready(const struct lines *lines)
{
    /* One byte may be only the rest of a CRLF. */
    return lines->ended || lines->window.length - lines->place.at > 1 || bytes_ready(lines->bytes);
}
