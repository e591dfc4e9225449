/* A page that is complete without its script, and needs no network and no other file. */
#include <string.h>

#include "base/text.h"
#include "model/record.h"
#include "page/assets.h"
#include "page/markup.h"
#include "page/page.h"

/* The script turns a chart into a picture by way of a data: image. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';style-src 'unsafe-inline';"
    "img-src data:;base-uri 'none';form-action 'none';script-src 'sha256-" PAGE_SCRIPT_HASH "'\">\n"
    "<meta name=\"generator\" content=\"soaktop " SOAKTOP_VERSION "\">\n";

static const char dark_style[] =
    ":root{color-scheme:dark;--paper:#14181d;--ink:#e6edf3;--quiet:#9ba6b2;"
    "--rule:#303741;--panel:#1d232a;--good:#56d364;--warn:#e3b341;--bad:#ff7b72}\n";

void page_open_html(struct page *page, const char *title, bool simulated, const char *plot_style)
{
    buffer_text(page->out, head);
    markup_between(page->out, simulated ? "<title>SIMULATED " : "<title>", title, "</title>\n");
    buffer_format(page->out, "<style>\n%s%s%s}\n</style>\n", PAGE_STYLE, chart_dark_block(page->charts.theme),
                  dark_style);
    buffer_format(page->out, "<style id=\"plot-style\">\n%s</style>\n</head>\n<body>\n<main>\n", plot_style);
}

void page_close_html(struct page *page)
{
    buffer_text(page->out, "<footer>Report by soaktop " SOAKTOP_VERSION "</footer>\n</main>\n"
                           "<script>" PAGE_SCRIPT "</script>\n</body>\n</html>\n");
}

static void heading(struct page *page, enum heading_level level, const char *text, bool simulated)
{
    buffer_format(page->out, "<h%d>%s", (int)level,
                  simulated ? "<span class=\"stamp\">SIMULATED</span> " : "");
    markup_text(page->out, text);
    buffer_format(page->out, "</h%d>\n", (int)level);
}

static void verdict(struct page *page, const char *tone, const char *word, const char *reason)
{
    buffer_format(page->out, "<p class=\"verdict %s\"><b>%s</b>", tone, word);
    markup_between(page->out, " ", reason, "</p>\n");
}

static void paragraph(struct page *page, const char *text)
{
    markup_between(page->out, "<p class=\"key\">", text, "</p>\n");
}

static void pairs(struct page *page, const struct table *table)
{
    buffer_text(page->out, "<dl>\n");
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *name = table_cell(table, row, 0); /* in a list of checks, the result */
        markup_between(page->out,
                       text_is(name, "pass")   ? "<dt class=\"pass\">"
                       : text_is(name, "fail") ? "<dt class=\"fail\">"
                                               : "<dt>",
                       name, "</dt>");
        markup_between(page->out, "<dd>", table_cell(table, row, 1), "</dd>\n");
    }
    buffer_text(page->out, "</dl>\n");
}

/* A phone has room for no more columns than this. */
static bool needs_cards(const struct table *table)
{
    return table->columns > 4;
}

/* A card has no row of headings, so each cell carries its own. */
static void write_card_heading(struct page *page, const char *heading)
{
    char words[TEXT_SIZE];
    size_t length = strcspn(heading, "\n");
    text_format(words, sizeof words, "%.*s%s%s", (int)length, heading, heading[length] ? ", " : "",
                heading + length + (heading[length] ? 1 : 0));
    markup_between(page->out, " data-heading=\"", words, "\"");
}

static void write_cell(struct page *page, const struct table *table, size_t row, size_t column)
{
    const char *cell = table_cell(table, row, column), *tag = row ? "td" : "th";
    char words[TEXT_SIZE];
    size_t length = strcspn(cell, "\n");
    buffer_format(page->out, "<%s%s", tag, column < table->word_columns ? " class=\"words\"" : "");
    if (row && needs_cards(table))
        write_card_heading(page, table_cell(table, 0, column));
    buffer_text(page->out, ">");
    markup_text(page->out,
                row && !length ? "\u2013" : text_format(words, sizeof words, "%.*s", (int)length, cell));
    if (cell[length])
        markup_between(page->out, "<small>", cell + length + 1, "</small>");
    buffer_format(page->out, "</%s>", tag);
}

static void grid(struct page *page, const struct table *table)
{
    buffer_format(page->out, "<div class=\"scroll\"><table%s>\n",
                  needs_cards(table) ? " class=\"cards\"" : "");
    for (size_t row = 0; row < table_rows(table); row++) {
        buffer_text(page->out, "<tr>");
        for (size_t column = 0; column < table->columns; column++)
            write_cell(page, table, row, column);
        buffer_text(page->out, "</tr>\n");
    }
    buffer_text(page->out, "</table></div>\n");
}

static void remarks(struct page *page, const struct table *table)
{
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *severity = table_cell(table, row, REMARK_SEVERITY);
        buffer_format(page->out, "<p class=\"finding %s\"><b>%s</b>", severity, severity);
        markup_between(page->out, " ", table_cell(table, row, REMARK_MESSAGE), " ");
        markup_between(page->out, "<span>", table_cell(table, row, REMARK_ADVICE), "</span></p>\n");
    }
}

const struct page_format page_html = {heading, verdict, paragraph, pairs, grid, remarks};
