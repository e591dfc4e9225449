/* A report for a forum post: CommonMark, with GitHub's tables. */
#include <string.h>

#include "reports/document.h"
#include "reports/results.h"

/* No line starts with a user's text, so only the marks that work within a line need escaping. */
static void write_text(struct document *document, const char *text)
{
    for (; *text; text++) {
        if (*text == '<')
            buffer_text(document->out, "&lt;");
        else if (*text == '&')
            buffer_text(document->out, "&amp;");
        else if (*text == '\n')
            buffer_text(document->out, ", ");
        else
            buffer_format(document->out, strchr("\\`*_[]>|~#$", *text) ? "\\%c" : "%c", *text);
    }
}

static void begin_block(struct document *document)
{
    if (document->out->length)
        buffer_text(document->out, "\n");
}

static void heading(struct document *document, enum heading_level level, const char *text, bool simulated)
{
    begin_block(document);
    buffer_format(document->out, "%.*s %s", (int)level + 1, "####", simulated ? "SIMULATED " : "");
    write_text(document, text);
    buffer_text(document->out, "\n");
}

static void verdict(struct document *document, const struct run *run)
{
    begin_block(document);
    buffer_format(document->out, "**%s**: ", results_verdict_word(run));
    write_text(document, run->judgement.reason);
    buffer_text(document->out, "\n");
}

static void paragraph(struct document *document, const char *text)
{
    begin_block(document);
    write_text(document, text);
    buffer_text(document->out, "\n");
}

static void begin_item(struct document *document, const char *name)
{
    buffer_text(document->out, "- **");
    write_text(document, name);
    buffer_text(document->out, "**: ");
}

static void pairs(struct document *document, const struct table *table)
{
    begin_block(document);
    for (size_t row = 0; row < table_rows(table); row++) {
        begin_item(document, table_cell(table, row, 0));
        write_text(document, table_cell(table, row, 1));
        buffer_text(document->out, "\n");
    }
}

static void write_row(struct document *document, const struct table *table, size_t row)
{
    for (size_t column = 0; column < table->columns; column++) {
        const char *cell = table_cell(table, row, column);
        buffer_text(document->out, "| ");
        write_text(document, cell[0] || !row ? cell : "-");
        buffer_text(document->out, " ");
    }
    buffer_text(document->out, "|\n");
}

static void grid(struct document *document, const struct table *table)
{
    begin_block(document);
    write_row(document, table, 0);
    for (size_t column = 0; column < table->columns; column++)
        buffer_text(document->out, column < table->word_columns ? "|---" : "|---:");
    buffer_text(document->out, "|\n");
    for (size_t row = 1; row < table_rows(table); row++)
        write_row(document, table, row);
}

static void findings(struct document *document, const struct findings *list)
{
    begin_block(document);
    for (const struct finding *finding = list->items; finding < list->items + list->count; finding++) {
        begin_item(document, severity_names[finding->severity]);
        write_text(document, finding->message);
        buffer_text(document->out, " ");
        write_text(document, finding->advice);
        buffer_text(document->out, "\n");
    }
}

const struct document_format document_markdown = {
    .heading = heading,
    .verdict = verdict,
    .paragraph = paragraph,
    .pairs = pairs,
    .grid = grid,
    .findings = findings,
    .board = BOARD_IN_BRIEF,
};
