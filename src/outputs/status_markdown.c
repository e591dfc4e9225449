/* Status for a forum post: a table for each topic. */
#include "outputs/status.h"

#include "findings/describe.h"
#include "topics/topics.h"

static void write_topic(void *page, const char *title, const struct table *rows)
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

void status_print_markdown(FILE *out, struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    struct summary summary;
    struct findings findings = {0};
    analysis_summarise(analysis, &summary);
    findings_collect(&findings, model, &summary, FINDINGS_NOW);

    struct buffer text = {0};
    struct page page = {&page_markdown, &text};
    page.format->heading(&page, HEADING_PAGE, describe_board(model).text,
                         model_fact(model, FACT_RUN_SIMULATED, NULL));
    page.format->paragraph(&page, describe_state(model, &summary).text);
    /* First, since a post is read from the top. */
    page_remarks(&page, NULL, topics_findings(&findings));
    topics_tell(model, TOPICS_FLOWING, write_topic, &page);
    page.format->paragraph(&page, "Read by soaktop " SOAKTOP_VERSION);
    fputs(text.data, out);
    buffer_free(&text);
    findings_free(&findings);
}
