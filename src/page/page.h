/* Headings, rows and tables. Each format draws them its own way, and keeps their text as text. */
#pragma once

#include "page/chart_options.h"
#include "page/table.h"

struct page {
    const struct page_format *format;
    struct buffer *out;
    size_t width; /* of the terminal; 0 where lines are not to be wrapped */
    struct chart_options charts;
};

enum { PAGE_SERIAL_WIDTH = 80 };

enum heading_level { HEADING_PAGE = 1, HEADING_RUN, HEADING_PART };

/* The columns of a table of remarks. */
enum { REMARK_SEVERITY, REMARK_CODE, REMARK_MESSAGE, REMARK_ADVICE, REMARK_COLUMNS };

struct page_format {
    void (*heading)(struct page *page, enum heading_level level, const char *text, bool simulated);
    /* `tone` is "pass", "fail" or "unknown". */
    void (*verdict)(struct page *page, const char *tone, const char *word, const char *reason);
    void (*paragraph)(struct page *page, const char *text);
    void (*pairs)(struct page *page, const struct table *table); /* names and values */
    void (*grid)(struct page *page, const struct table *table);  /* the first row holds headings */
    void (*remarks)(struct page *page, const struct table *table);
};

/* A listing is text for a long page of readings: its values all start in one column. */
extern const struct page_format page_text, page_listing, page_markdown, page_html;

/* These leave out a table that is empty, with its heading, and free it. `heading` may be NULL. */
void page_pairs(struct page *page, const char *heading, struct table table);
void page_grid(struct page *page, const char *heading, struct table table);
void page_remarks(struct page *page, const char *heading, struct table table);

/* What goes around a page of HTML. `plot_style` is the CSS of its figures. */
void page_open_html(struct page *page, const char *title, bool simulated, const char *plot_style);
void page_close_html(struct page *page);
