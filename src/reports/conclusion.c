#include "reports/conclusion.h"

#include <unistd.h>

#include "reports/document.h"
#include "reports/run_json.h"

void conclusion_print_text(FILE *out, struct analysis *analysis)
{
    struct run run;
    run_init(&run, analysis, NULL, NULL);
    /* On 24 lines, remarks that call for no action would scroll the verdict away. They sort last. */
    struct findings *findings = &run.findings;
    if (isatty(fileno(out)))
        while (findings->count && findings->items[findings->count - 1].severity == SEVERITY_INFO)
            findings->count--;
    document_print(out, &page_text, &run, 1);
    run_free(&run);
}

void conclusion_print_json(FILE *out, struct analysis *analysis, bool with_results)
{
    struct run run;
    run_init(&run, analysis, NULL, NULL);
    runs_print_json(out, &run, 1, with_results);
    run_free(&run);
}
