#include "page/page.h"

static void write_table(struct page *page, const char *heading, struct table table,
                        void (*write)(struct page *, const struct table *))
{
    if (table.count && heading)
        page->format->heading(page, HEADING_PART, heading, false);
    if (table.count)
        write(page, &table);
    table_free(&table);
}

void page_pairs(struct page *page, const char *heading, struct table table)
{
    write_table(page, heading, table, page->format->pairs);
}

void page_grid(struct page *page, const char *heading, struct table table)
{
    write_table(page, heading, table, page->format->grid);
}

void page_remarks(struct page *page, const char *heading, struct table table)
{
    write_table(page, heading, table, page->format->remarks);
}
