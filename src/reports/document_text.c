/* A report for a terminal or a pipe. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "reports/document.h"
#include "reports/results.h"

enum { GUTTER = 2, NARROWEST_TEXT = 20 };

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

static void pad(struct document *document, size_t count)
{
    buffer_format(document->out, "%*s", (int)count, "");
}

static void end_line(struct document *document)
{
    struct buffer *out = document->out;
    while (out->length && out->data[out->length - 1] == ' ')
        out->length--;
    buffer_text(out, "\n");
}

/* A blank line between blocks, but none under a heading. */
static void begin_block(struct document *document)
{
    if (document->out->length && !text_ends(document->out->data, ":\n"))
        buffer_text(document->out, "\n");
}

/* Writes `lead`, then the text in a column that starts at `indent`. */
static void write_hanging(struct document *document, const char *lead, size_t indent, const char *text)
{
    buffer_text(document->out, lead);
    pad(document, indent - width_of(lead, strlen(lead)));
    bool wraps = document->width >= indent + NARROWEST_TEXT;
    for (size_t column = indent; *text;) {
        size_t length = strcspn(text, " "), width = width_of(text, length);
        if (wraps && column > indent && column + width >= document->width) {
            end_line(document);
            pad(document, column = indent);
        }
        length += text[length] == ' ';
        buffer_add(document->out, text, length);
        text += length;
        column += width + 1;
    }
    end_line(document);
}

static void heading(struct document *document, enum heading_level level, const char *text, bool simulated)
{
    if (!text[0] && !simulated)
        return;
    if (document->out->length)
        buffer_text(document->out, "\n");
    buffer_format(document->out, "%s%s%s%s", level == HEADING_RUN ? "== " : "", simulated ? "SIMULATED " : "",
                  text, level == HEADING_PART ? ":" : "");
    end_line(document);
}

static void verdict(struct document *document, const struct run *run)
{
    char lead[16];
    text_format(lead, sizeof lead, "%s: ", results_verdict_word(run));
    write_hanging(document, lead, strlen(lead), run->judgement.reason);
}

static void paragraph(struct document *document, const char *text)
{
    begin_block(document);
    write_hanging(document, "", 0, text);
}

static void pairs(struct document *document, const struct table *table)
{
    size_t indent = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *name = table_cell(table, row, 0);
        size_t width = width_of(name, strlen(name)) + GUTTER;
        indent = width > indent ? width : indent;
    }
    begin_block(document);
    for (size_t row = 0; row < table_rows(table); row++)
        write_hanging(document, table_cell(table, row, 0), indent, table_cell(table, row, 1));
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

static void write_line(struct document *document, const struct slice *slice, size_t row, bool second)
{
    for (size_t column = 0; column < slice->end; column = column ? column + 1 : slice->first) {
        size_t length;
        const char *text = cell_line(slice->table, row, column, second, &length);
        size_t spare = slice->widths[column] - width_of(text, length);
        bool left = column < slice->table->word_columns;
        pad(document, left ? 0 : spare);
        buffer_add(document->out, text, length);
        pad(document, (left ? spare : 0) + GUTTER);
    }
    end_line(document);
}

static void write_slice(struct document *document, const struct slice *slice)
{
    bool has_units = false;
    for (size_t column = slice->first; column < slice->end; column++)
        has_units |= strchr(table_cell(slice->table, 0, column), '\n') != NULL;
    begin_block(document);
    write_line(document, slice, 0, false);
    if (has_units)
        write_line(document, slice, 0, true);
    for (size_t row = 1; row < table_rows(slice->table); row++)
        write_line(document, slice, row, false);
}

/* A table that is too wide for the terminal goes on in another one below. */
static void grid(struct document *document, const struct table *table)
{
    size_t *widths = must_alloc(table->columns, sizeof *widths);
    for (size_t column = 0; column < table->columns; column++)
        widths[column] = column_width(table, column);
    for (struct slice slice = {table, widths, 1, 1}; slice.end < table->columns; slice.first = slice.end) {
        size_t used = widths[0] + GUTTER + widths[slice.end++];
        while (slice.end < table->columns &&
               (!document->width || used + GUTTER + widths[slice.end] < document->width))
            used += GUTTER + widths[slice.end++];
        write_slice(document, &slice);
    }
    free(widths);
}

static void findings(struct document *document, const struct findings *list)
{
    struct table table = {.columns = 2};
    for (const struct finding *finding = list->items; finding < list->items + list->count; finding++) {
        table_add(&table, "%s", severity_names[finding->severity]);
        table_add(&table, "%s", finding->message);
        table_add_pair(&table, "", finding->advice);
    }
    pairs(document, &table);
    table_free(&table);
}

const struct document_format document_text = {
    .heading = heading,
    .verdict = verdict,
    .paragraph = paragraph,
    .pairs = pairs,
    .grid = grid,
    .findings = findings,
};
