/* A page for a forum post: CommonMark, with GitHub's tables. */
#include <string.h>

#include "page/page.h"

/* No line starts with a user's text, so only the marks that work within a line need escaping. */
static void write_between(struct page *page, const char *before, const char *text, const char *after)
{
    buffer_text(page->out, before);
    for (; *text; text++) {
        if (*text == '<')
            buffer_text(page->out, "&lt;");
        else if (*text == '&')
            buffer_text(page->out, "&amp;");
        else if (*text == '\n')
            buffer_text(page->out, ", ");
        else
            buffer_format(page->out, strchr("\\`*_[]>|~#$", *text) ? "\\%c" : "%c", *text);
    }
    buffer_text(page->out, after);
}

static void begin_block(struct page *page)
{
    if (page->out->length)
        buffer_text(page->out, "\n");
}

static void heading(struct page *page, enum heading_level level, const char *text, bool simulated)
{
    begin_block(page);
    buffer_format(page->out, "%.*s %s", (int)level + 1, "####", simulated ? "SIMULATED " : "");
    write_between(page, "", text, "\n");
}

static void verdict(struct page *page, const char *tone, const char *word, const char *reason)
{
    (void)tone;
    begin_block(page);
    buffer_format(page->out, "**%s**: ", word);
    write_between(page, "", reason, "\n");
}

static void paragraph(struct page *page, const char *text)
{
    begin_block(page);
    write_between(page, "", text, "\n");
}

static void pairs(struct page *page, const struct table *table)
{
    begin_block(page);
    for (size_t row = 0; row < table_rows(table); row++) {
        write_between(page, "- **", table_cell(table, row, 0), "**: ");
        write_between(page, "", table_cell(table, row, 1), "\n");
    }
}

static void write_row(struct page *page, const struct table *table, size_t row)
{
    for (size_t column = 0; column < table->columns; column++) {
        const char *cell = table_cell(table, row, column);
        write_between(page, "| ", cell[0] || !row ? cell : "-", " ");
    }
    buffer_text(page->out, "|\n");
}

static void grid(struct page *page, const struct table *table)
{
    begin_block(page);
    write_row(page, table, 0);
    for (size_t column = 0; column < table->columns; column++)
        buffer_text(page->out, column < table->word_columns ? "|---" : "|---:");
    buffer_text(page->out, "|\n");
    for (size_t row = 1; row < table_rows(table); row++)
        write_row(page, table, row);
}

static void remarks(struct page *page, const struct table *table)
{
    begin_block(page);
    for (size_t row = 0; row < table_rows(table); row++) {
        write_between(page, "- **", table_cell(table, row, REMARK_SEVERITY), "**: ");
        write_between(page, "", table_cell(table, row, REMARK_MESSAGE), " ");
        write_between(page, "", table_cell(table, row, REMARK_ADVICE), "\n");
    }
}

const struct page_format page_markdown = {heading, verdict, paragraph, pairs, grid, remarks};
