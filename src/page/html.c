/* A page that needs no script, no network and no other file. */
#include <string.h>

#include "base/text.h"
#include "model/record.h"
#include "page/markup.h"
#include "page/page.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';style-src 'unsafe-inline'\">\n"
    "<meta name=\"generator\" content=\"soaktop " SOAKTOP_VERSION "\">\n";

static const char style[] =
    ":root{color-scheme:light dark;--paper:#fff;--ink:#1c2128;--quiet:#57606a;--rule:#dde1e6;--panel:#f5f7f9;"
    "--good:#1a7f37;--warn:#9a6700;--bad:#cf222e}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--paper:#14181d;--ink:#e6edf3;--quiet:#9ba6b2;"
    "--rule:#303741;--panel:#1d232a;--good:#56d364;--warn:#e3b341;--bad:#ff7b72}}\n"
    "body{margin:0;background:var(--paper);color:var(--ink);"
    "font:15px/1.5 system-ui,'Segoe UI',Helvetica,Arial,sans-serif}\n"
    "main{max-width:900px;margin:0 auto;padding:24px 16px}\n"
    "h1,h2,h3,p,dt,dd{overflow-wrap:anywhere}\n"
    "h1{font-size:1.6em;line-height:1.25;margin:0 0 .6em}\n"
    "h2{font-size:1.25em;margin:1.8em 0 .6em;padding-top:1em;border-top:1px solid var(--rule)}\n"
    "h3{font-size:1em;margin:1.6em 0 .4em}\n"
    ".stamp{font-size:.65em;letter-spacing:.04em;vertical-align:.2em;padding:.1em .5em;border:1.5px solid;"
    "white-space:nowrap}\n"
    ".verdict,.finding{--tone:var(--quiet);border-left:4px solid var(--tone);background:var(--panel);"
    "padding:.55em .9em;margin:.5em 0}\n"
    ".verdict{font-size:1.05em;margin-bottom:.9em}.verdict b,.finding "
    "b{color:var(--tone);margin-right:.3em}\n"
    ".pass{--tone:var(--good)}.warning{--tone:var(--warn)}.fail,.critical{--tone:var(--bad)}\n"
    ".finding span{display:block}.finding span,dt,th small,.key,footer{color:var(--quiet)}\n"
    ".key,footer{font-size:.87em}footer{margin-top:3em}\n"
    "dl{display:grid;grid-template-columns:minmax(8em,max-content) 1fr;gap:.25em 1.2em;margin:.5em 0}\n"
    "dt{max-width:18em}dd{margin:0}\n"
    ".scroll{overflow-x:auto;margin:.5em 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:.87em;line-height:1.3;font-variant-numeric:tabular-"
    "nums}\n"
    "th,td{padding:.45em .4em;border-bottom:1px solid var(--rule);text-align:right;white-space:nowrap}\n"
    "th{vertical-align:bottom}th small{display:block;font-weight:400}\n"
    "th,.words{white-space:normal}.words{text-align:left}td.words+.words+.words{min-width:7.5em}\n"
    "tr>:first-child{padding-left:0;white-space:normal;min-width:7em;overflow-wrap:anywhere}\n"
    "figure{margin:1.2em -14px}.plot{display:block;width:100%;height:auto}.plot.narrow{display:none}\n"
    "@media (max-width:640px){.plot.wide{display:none}.plot.narrow{display:block}h1{font-size:1.3em}"
    "dl{grid-template-columns:7.5em 1fr;column-gap:.6em}}\n"
    "@media print{figure,.finding,tr{break-inside:avoid}}\n";

void page_open_html(struct page *page, const char *title, bool simulated, void (*add_style)(struct buffer *))
{
    buffer_text(page->out, head);
    markup_between(page->out, simulated ? "<title>SIMULATED " : "<title>", title, "</title>\n<style>\n");
    buffer_text(page->out, style);
    add_style(page->out);
    buffer_text(page->out, "</style>\n</head>\n<body>\n<main>\n");
}

void page_close_html(struct page *page)
{
    buffer_text(page->out,
                "<footer>Report by soaktop " SOAKTOP_VERSION "</footer>\n</main>\n</body>\n</html>\n");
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
        markup_between(page->out, "<dt>", table_cell(table, row, 0), "</dt>");
        markup_between(page->out, "<dd>", table_cell(table, row, 1), "</dd>\n");
    }
    buffer_text(page->out, "</dl>\n");
}

static void write_cell(struct page *page, const struct table *table, size_t row, size_t column)
{
    const char *cell = table_cell(table, row, column), *tag = row ? "td" : "th";
    char words[TEXT_SIZE];
    size_t length = strcspn(cell, "\n");
    buffer_format(page->out, "<%s%s>", tag, column < table->word_columns ? " class=\"words\"" : "");
    markup_text(page->out,
                row && !length ? "\u2013" : text_format(words, sizeof words, "%.*s", (int)length, cell));
    if (cell[length])
        markup_between(page->out, "<small>", cell + length + 1, "</small>");
    buffer_format(page->out, "</%s>", tag);
}

static void grid(struct page *page, const struct table *table)
{
    buffer_text(page->out, "<div class=\"scroll\"><table>\n");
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
