/* soaktop export: a recording or another tool's log, as CSV or in the recording format. */
#include "reports/export.h"

#include "base/text.h"
#include "commands/commands.h"

/* What a user should know before trusting the rows. */
static void tell_of_input(const char *name, const struct model *model, const struct summary *summary)
{
    const char *columns = model_fact(model, FACT_FILE_COLUMNS, NULL);
    double damaged = model_fact_number(model, FACT_FILE_DAMAGED_LINES, NULL);
    if (columns)
        complain("%s: columns used: %s", name, columns);
    if (damaged > 0)
        complain("%s: %.0f damaged %s skipped", name, damaged, damaged == 1 ? "line was" : "lines were");
    if (!summary->complete)
        complain("%s: the recording ends without a stop", name);
}

int command_export(const struct options *options)
{
    struct error error;
    struct export export = {options->operands[0], options_for_reader(options), stdout, tell_of_input};
    int result =
        text_is(options->format, "jsonl") ? export_jsonl(&export, &error) : export_csv(&export, &error);
    return result < 0 ? complain("%s", error.text) : output_finish_stdout(EXIT_DONE);
}
