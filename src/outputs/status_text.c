/* Status for people: a listing for a terminal, or Markdown for a forum post. */
#include "outputs/status.h"

#include "findings/describe.h"
#include "topics/topics.h"

static void write_listing(struct buffer *text, const struct model *model, const char *state,
                          struct table findings)
{
    const char *scenario = model_fact(model, FACT_RUN_SIMULATED, NULL);
    struct page page = {&page_listing, text, PAGE_SERIAL_WIDTH};
    if (scenario)
        buffer_format(text, "SIMULATED (%s): ", scenario);
    buffer_format(text, "%s\n%s\n", describe_board(model).text, state);
    topics_write(&page, model);

    /* Last, where they stay in sight when the page scrolls. */
    page.format->heading(&page, HEADING_PART, "Findings", scenario);
    buffer_text(text, findings.count ? "" : "  none\n");
    page_remarks(&page, NULL, findings);
}

static void write_as_table(void *page, const char *title, const struct table *rows)
{
    struct table table = {.columns = 2, .word_columns = 2};
    table_add(&table, "%s", title);
    table_add(&table, "%s", "");
    for (size_t i = 0; i < rows->count; i++) {
        table_add(&table, "%s", "");
        table_extend(&table, "", rows->cells[i]); /* of any length */
    }
    page_grid(page, NULL, table);
}

static void write_post(struct buffer *text, const struct model *model, const char *state,
                       struct table findings)
{
    struct page page = {&page_markdown, text};
    page.format->heading(&page, HEADING_PAGE, describe_board(model).text,
                         model_fact(model, FACT_RUN_SIMULATED, NULL));
    page.format->paragraph(&page, state);
    page_remarks(&page, NULL, findings); /* first, since a post is read from the top */
    topics_tell(model, TOPICS_FLOWING, write_as_table, &page);
    page.format->paragraph(&page, "Read by soaktop " SOAKTOP_VERSION);
}

void status_print_text(FILE *out, const struct model *model, const char *state,
                       const struct findings *findings, bool markdown)
{
    struct buffer text = {0};
    (markdown ? write_post : write_listing)(&text, model, state, topics_findings(findings));
    fputs(text.data, out);
    buffer_free(&text);
}
