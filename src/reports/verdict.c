#include "reports/verdict.h"

#include "reports/document.h"
#include "reports/run_json.h"

void verdict_print_text(FILE *out, struct analysis *analysis)
{
    struct run run;
    run_init(&run, analysis, NULL, NULL);
    document_print(out, &document_text, &run, 1);
    run_free(&run);
}

void verdict_print_json(FILE *out, struct analysis *analysis, bool with_results)
{
    struct run run;
    run_init(&run, analysis, NULL, NULL);
    runs_print_json(out, &run, 1, with_results);
    run_free(&run);
}
