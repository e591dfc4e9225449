#include "outputs/status.h"

#include "findings/describe.h"
#include "topics/topics.h"

void status_print_text(FILE *out, struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    const char *scenario = model_fact(model, FACT_RUN_SIMULATED, NULL);
    struct summary summary;
    struct findings findings = {0};
    analysis_summarise(analysis, &summary);
    findings_collect(&findings, model, &summary, FINDINGS_NOW);

    struct buffer text = {0};
    struct page page = {&page_listing, &text, PAGE_SERIAL_WIDTH};
    if (scenario)
        buffer_format(&text, "SIMULATED (%s): ", scenario);
    buffer_format(&text, "%s\n%s\n", describe_board(model).text, describe_state(model, &summary).text);
    topics_write(&page, model);

    /* Last, where they stay in sight when the page scrolls. */
    page.format->heading(&page, HEADING_PART, "Findings", scenario);
    page_remarks(&page, NULL, topics_findings(&findings));
    fprintf(out, "%s%s", text.data, findings.count ? "" : "  none\n");
    buffer_free(&text);
    findings_free(&findings);
}
