/* A page for a terminal or a pipe. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "model/record.h"
#include "page/page.h"

enum { GUTTER = 2, NARROWEST_TEXT = 20, LISTING_INDENT = 22, LEAD_TEXT = 2 * TEXT_SIZE };

static size_t width_of(const char *text, size_t length)
{
    size_t width = 0;
    for (const char *at = text; at < text + length;) {
        uint32_t code = 0;
        size_t bytes = text_decode(at, &code);
        int cells = wcwidth((wchar_t)code);
        width += cells < 0 ? 1 : (size_t)cells;
        at += bytes ? bytes : 1;
    }
    return width;
}

static void pad(struct page *page, size_t count)
{
    buffer_format(page->out, "%*s", (int)count, "");
}

static void end_line(struct page *page)
{
    struct buffer *out = page->out;
    while (out->length && out->data[out->length - 1] == ' ')
        out->length--;
    buffer_text(out, "\n");
}

/* A blank line between blocks, but none under a heading. */
static void begin_block(struct page *page)
{
    if (page->out->length && !text_ends(page->out->data, ":\n"))
        buffer_text(page->out, "\n");
}

/* Writes `lead`, then the text in a column that starts at `indent`. No word is split, nor a command at the
 * end unless the terminal is narrow, so that they can be copied. */
static void write_hanging(struct page *page, const char *lead, size_t indent, const char *text)
{
    size_t column = width_of(lead, strlen(lead));
    buffer_text(page->out, lead);
    for (; column < indent; column++)
        buffer_text(page->out, " ");
    bool wraps = page->width >= indent + NARROWEST_TEXT;
    for (const char *word = text; *word;) {
        bool command =
            word > text + 1 && text_starts(word - 2, ": soaktop ") && page->width >= PAGE_SERIAL_WIDTH;
        size_t length = command ? strlen(word) : strcspn(word, " "), width = width_of(word, length);
        if (wraps && word > text && length && column + width >= page->width) {
            end_line(page);
            pad(page, column = indent);
        }
        length += word[length] == ' ';
        buffer_add(page->out, word, length);
        word += length;
        column += width + 1;
    }
    end_line(page);
}

static void heading(struct page *page, enum heading_level level, const char *text, bool simulated)
{
    if (!text[0] && !simulated)
        return;
    if (page->out->length)
        buffer_text(page->out, "\n");
    buffer_format(page->out, "%s%s%s%s", level == HEADING_RUN ? "== " : "", simulated ? "SIMULATED " : "",
                  text, level == HEADING_PART ? ":" : "");
    end_line(page);
}

static void verdict(struct page *page, const char *tone, const char *word, const char *reason)
{
    (void)tone;
    char lead[16];
    text_format(lead, sizeof lead, "%s: ", word);
    write_hanging(page, lead, strlen(lead), reason);
}

static void paragraph(struct page *page, const char *text)
{
    begin_block(page);
    write_hanging(page, "", 0, text);
}

static void pairs(struct page *page, const struct table *table)
{
    size_t indent = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *name = table_cell(table, row, 0);
        size_t width = width_of(name, strlen(name)) + GUTTER;
        indent = width > indent ? width : indent;
    }
    begin_block(page);
    for (size_t row = 0; row < table_rows(table); row++)
        write_hanging(page, table_cell(table, row, 0), indent, table_cell(table, row, 1));
}

/* The first or second line of a cell. */
static const char *cell_line(const struct table *table, size_t row, size_t column, bool second,
                             size_t *length)
{
    const char *text = table_cell(table, row, column);
    if (!text[0] && row > 0)
        text = "-";
    if (second)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : "";
    *length = strcspn(text, "\n");
    return text;
}

static size_t column_width(const struct table *table, size_t column)
{
    size_t widest = 0, length;
    for (size_t line = 0; line < table_rows(table) * 2; line++) {
        const char *text = cell_line(table, line / 2, column, line % 2, &length);
        size_t width = width_of(text, length);
        widest = width > widest ? width : widest;
    }
    return widest;
}

/* Columns `first` to `end` of a table, after its first one, which names the rows. */
struct slice {
    const struct table *table;
    const size_t *widths;
    size_t first, end;
};

static void write_line(struct page *page, const struct slice *slice, size_t row, bool second)
{
    for (size_t column = 0; column < slice->end; column = column ? column + 1 : slice->first) {
        size_t length;
        const char *text = cell_line(slice->table, row, column, second, &length);
        size_t spare = slice->widths[column] - width_of(text, length);
        bool left = column < slice->table->word_columns;
        pad(page, left ? 0 : spare);
        buffer_add(page->out, text, length);
        pad(page, (left ? spare : 0) + GUTTER);
    }
    end_line(page);
}

static void write_slice(struct page *page, const struct slice *slice)
{
    bool has_units = false;
    for (size_t column = slice->first; column < slice->end; column++)
        has_units |= strchr(table_cell(slice->table, 0, column), '\n') != NULL;
    begin_block(page);
    write_line(page, slice, 0, false);
    if (has_units)
        write_line(page, slice, 0, true);
    for (size_t row = 1; row < table_rows(slice->table); row++)
        write_line(page, slice, row, false);
}

/* A table that is too wide for the terminal goes on in another one below. */
static void grid(struct page *page, const struct table *table)
{
    size_t *widths = must_alloc(table->columns, sizeof *widths);
    for (size_t column = 0; column < table->columns; column++)
        widths[column] = column_width(table, column);
    for (struct slice slice = {table, widths, 1, 1}; slice.end < table->columns; slice.first = slice.end) {
        size_t used = widths[0] + GUTTER + widths[slice.end++];
        while (slice.end < table->columns &&
               (!page->width || used + GUTTER + widths[slice.end] < page->width))
            used += GUTTER + widths[slice.end++];
        write_slice(page, &slice);
    }
    free(widths);
}

static void remarks(struct page *page, const struct table *table)
{
    struct table rows = {.columns = 2};
    for (size_t row = 0; row < table_rows(table); row++) {
        table_add_pair(&rows, table_cell(table, row, REMARK_SEVERITY),
                       table_cell(table, row, REMARK_MESSAGE));
        table_add_pair(&rows, "", table_cell(table, row, REMARK_ADVICE));
    }
    pairs(page, &rows);
    table_free(&rows);
}

const struct page_format page_text = {heading, verdict, paragraph, pairs, grid, remarks};

static void listing_heading(struct page *page, enum heading_level level, const char *text, bool simulated)
{
    (void)level;
    buffer_format(page->out, "\n%s%s\n", text, simulated ? " (SIMULATED)" : "");
}

static void listing_pairs(struct page *page, const struct table *table)
{
    char lead[LEAD_TEXT];
    for (size_t row = 0; row < table_rows(table); row++)
        write_hanging(page, text_format(lead, sizeof lead, "  %s  ", table_cell(table, row, 0)),
                      LISTING_INDENT, table_cell(table, row, 1));
}

static void listing_remarks(struct page *page, const struct table *table)
{
    for (size_t row = 0; row < table_rows(table); row++) {
        buffer_format(page->out, "  %s: %s\n", table_cell(table, row, REMARK_SEVERITY),
                      table_cell(table, row, REMARK_CODE));
        write_hanging(page, "", 4, table_cell(table, row, REMARK_MESSAGE));
        write_hanging(page, "    ->", 7, table_cell(table, row, REMARK_ADVICE));
    }
}

const struct page_format page_listing = {listing_heading, verdict, paragraph,
                                         listing_pairs,   grid,    listing_remarks};
