#include "ui/pen.h"

#include <string.h>
#include <wchar.h>

#include "base/text.h"

struct letter {
    char32_t character;
    int width;
    size_t bytes;
};

/* What the terminal cannot show becomes '?'. Marks that take no room are left out. */
static inline struct letter letter_at(const struct pen *pen, const char *text)
{
    unsigned char first = (unsigned char)*text;
    if (first < 0x80)
        return (struct letter){first >= ' ' && first != 0x7f ? first : '?', 1, 1};
    uint32_t code = 0;
    size_t bytes = text_decode(text, &code);
    int width = bytes && pen->glyphs->unicode ? wcwidth((wchar_t)code) : -1;
    return width < 0 ? (struct letter){'?', 1, bytes ? bytes : 1} : (struct letter){code, width, bytes};
}

struct pen pen_on(struct canvas *canvas, struct rect area)
{
    struct rect whole = {0, 0, canvas->cols, canvas->rows};
    return (struct pen){canvas, canvas->glyphs, area, rect_overlap(area, whole)};
}

struct pen pen_within(const struct pen *pen, struct rect part)
{
    struct rect area = {pen->area.x + part.x, pen->area.y + part.y, int_max(part.width, 0),
                        int_max(part.height, 0)};
    return (struct pen){pen->canvas, pen->glyphs, area, rect_overlap(area, pen->clip)};
}

int pen_measure(const struct pen *pen, const char *text)
{
    int width = 0;
    while (*text) {
        struct letter letter = letter_at(pen, text);
        width += letter.width;
        text += letter.bytes;
    }
    return width;
}

static inline bool shows(const struct pen *pen, int x, int y)
{
    return (unsigned)(pen->area.x + x - pen->clip.x) < (unsigned)pen->clip.width &&
           (unsigned)(pen->area.y + y - pen->clip.y) < (unsigned)pen->clip.height;
}

void pen_put(const struct pen *pen, int x, int y, char32_t character, enum style style)
{
    if (shows(pen, x, y))
        *canvas_claim(pen->canvas, pen->area.x + x, pen->area.y + y, 1) = cell_of(character, style);
}

void pen_fill(const struct pen *pen, struct rect part, char32_t character, enum style style)
{
    struct rect shown = pen_within(pen, part).clip;
    for (int y = shown.y; shown.width && y < shown.y + shown.height; y++) {
        cell_t *cells = canvas_claim(pen->canvas, shown.x, y, shown.width);
        for (int i = 0; i < shown.width; i++)
            cells[i] = cell_of(character, style);
    }
}

cell_t pen_cell_at(const struct pen *pen, int x, int y)
{
    return shows(pen, x, y) ? canvas_row(pen->canvas, pen->area.y + y)[pen->area.x + x] : 0;
}

bool pen_blank_at(const struct pen *pen, int x, int y)
{
    return shows(pen, x, y) && !pen_cell_at(pen, x, y);
}

void pen_box(const struct pen *pen)
{
    const struct glyphs *glyphs = pen->glyphs;
    int right = pen->area.width - 1, bottom = pen->area.height - 1;
    pen_fill(pen, (struct rect){0, 0, right, 1}, glyphs->across, STYLE_BORDER);
    pen_fill(pen, (struct rect){0, bottom, right, 1}, glyphs->across, STYLE_BORDER);
    pen_fill(pen, (struct rect){0, 0, 1, bottom}, glyphs->down, STYLE_BORDER);
    pen_fill(pen, (struct rect){right, 0, 1, bottom}, glyphs->down, STYLE_BORDER);
    pen_put(pen, 0, 0, glyphs->top_left, STYLE_BORDER);
    pen_put(pen, right, 0, glyphs->top_right, STYLE_BORDER);
    pen_put(pen, 0, bottom, glyphs->bottom_left, STYLE_BORDER);
    pen_put(pen, right, bottom, glyphs->bottom_right, STYLE_BORDER);
}

void pen_glyph(struct pen *pen, enum style style, char32_t character)
{
    pen_put(pen, pen->x++, pen->y, character, style);
}

/* Nearly all text is ASCII that is in sight, and needs no decoding or clipping. Returns what is left. */
static const char *write_plain(struct pen *pen, enum style style, const char *text, const char *end,
                               int limit)
{
    if (!shows(pen, pen->x, pen->y))
        return text;
    int room = int_min(limit, pen->clip.x + pen->clip.width - pen->area.x) - pen->x, count = 0;
    while (count < room && text + count < end && text[count] >= ' ' && text[count] <= '~')
        count++;
    if (!count)
        return text;
    cell_t *cells = canvas_claim(pen->canvas, pen->area.x + pen->x, pen->area.y + pen->y, count);
    for (int i = 0; i < count; i++)
        cells[i] = cell_of((unsigned char)text[i], style);
    pen->x += count;
    return text + count;
}

/* Writes up to `end`, and no further than the column `limit`. */
static void write_span(struct pen *pen, enum style style, const char *text, const char *end, int limit)
{
    int start = pen->x;
    if (!shows(pen, pen->clip.x - pen->area.x, pen->y) && end == text + strlen(text)) {
        pen->x = int_max(int_min(start + pen_measure(pen, text), limit), start); /* scrolled out of sight */
        return;
    }
    for (text = write_plain(pen, style, text, end, limit); text < end;) {
        struct letter letter = letter_at(pen, text);
        if (pen->x + letter.width > limit) {
            if (limit > start && text + strspn(text, " ") < end)
                pen_put(pen, limit - 1, pen->y, pen->glyphs->ellipsis, style);
            pen->x = int_max(limit, start);
            return;
        }
        if (letter.width == 1) {
            pen_put(pen, pen->x, pen->y, letter.character, style);
        } else if (letter.width == 2 && shows(pen, pen->x, pen->y) && shows(pen, pen->x + 1, pen->y)) {
            pen_put(pen, pen->x, pen->y, letter.character, style);
            pen_put(pen, pen->x + 1, pen->y, CELL_TAIL, style);
        }
        pen->x += letter.width;
        text += letter.bytes;
    }
}

void pen_text(struct pen *pen, enum style style, const char *text)
{
    write_span(pen, style, text, text + strlen(text), pen->area.width);
}

void pen_format(struct pen *pen, enum style style, const char *format, ...)
{
    char text[TEXT_SIZE];
    FORMAT_ARGUMENTS(text, sizeof text, format);
    pen_text(pen, style, text);
}

void pen_words(struct pen *pen, struct words words)
{
    pen_text(pen, style_of_tone(words.tone), words.text);
}

void pen_left(struct pen *pen, enum style style, int width, const char *text)
{
    int end = pen->x + width;
    write_span(pen, style, text, text + strlen(text), int_min(end, pen->area.width));
    pen->x = end + 1;
}

void pen_right(struct pen *pen, enum style style, int width, const char *text)
{
    int padding = int_max(width - pen_measure(pen, text), 0);
    pen->x += padding;
    pen_left(pen, style, width - padding, text);
}

/* The space in "4.53 V" is no place for a line to end. */
static bool parts_a_unit(const char *space)
{
    enum { LONGEST_UNIT = 4 };
    return space[-1] >= '0' && space[-1] <= '9' && strcspn(space + 1, " .,;:)") <= LONGEST_UNIT;
}

/* The end of the words that fit; a word longer than a line is split. */
static const char *end_of_line(const struct pen *pen, const char *text, int room)
{
    const char *space = NULL, *at = text;
    while (*at) {
        struct letter letter = letter_at(pen, at);
        if (*at == ' ' && !(space && parts_a_unit(at)))
            space = at;
        room -= letter.width;
        if (room < 0 && at > text)
            return space ? space : at;
        at += letter.bytes;
    }
    return at;
}

void pen_paragraph(struct pen *pen, enum style style, const char *text)
{
    int indent = int_min(pen->x, pen->area.width / 2);
    do {
        const char *end = end_of_line(pen, text, pen_room(pen));
        const char *rest = end + strspn(end, " ");
        bool cut_short = *rest && pen->y == pen->area.height - 1;
        write_span(pen, style, text, cut_short ? rest + strlen(rest) : end, pen->area.width);
        text = rest;
        pen->x = indent;
        pen->y++;
    } while (*text);
    pen->x = 0;
}

void pen_meter(struct pen *pen, int width, double share, enum gradient gradient)
{
    const struct glyphs *glyphs = pen->glyphs;
    int inside = glyphs->meter_left ? width - 2 : width;
    if (inside < 2)
        return;
    int full = (int)(share_clamped(share) * inside + 0.5);
    if (glyphs->meter_left)
        pen_glyph(pen, STYLE_LABEL, glyphs->meter_left);
    for (int i = 0; i < inside; i++) {
        if (i < full)
            pen_glyph(pen, style_of_share(gradient, (i + 1.0) / inside), glyphs->meter_full);
        else
            pen_glyph(pen, STYLE_GRID, glyphs->meter_empty);
    }
    if (glyphs->meter_right)
        pen_glyph(pen, STYLE_LABEL, glyphs->meter_right);
    pen->x++;
}
