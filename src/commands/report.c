/* soaktop report: the verdict of one file, or the comparison of several. */
#include "commands/report.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "commands/commands.h"
#include "reports/addresses.h"
#include "reports/document.h"
#include "reports/junit.h"
#include "reports/plot/plot.h"
#include "reports/ranking.h"
#include "reports/review.h"
#include "reports/run_csv.h"
#include "reports/run_json.h"
#include "reports/run_list.h"

static struct output_rules rules_of(const struct options *options)
{
    return (struct output_rules){options->force, options->operands, options->operand_count};
}

static int check_outputs(const struct options *options, struct error *error)
{
    const struct {
        const char *option, *path;
    } outputs[] = {{"html", options->html}, {"svg", options->svg}, {"junit", options->junit}};
    struct output_rules rules = rules_of(options);
    int printed = options->json + options->markdown + options->csv, result = 0;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        printed += text_is(outputs[i].path, "-");
        for (size_t other = 0; other < i; other++)
            if (output_same_place(outputs[other].path, outputs[i].path))
                return fail(error, EINVAL, "--%s and --%s both name %s", outputs[other].option,
                            outputs[i].option, outputs[i].path);
    }
    if (printed > 1)
        return fail(
            error, EINVAL,
            "only one of --json, --markdown, --csv, --html, --svg and --junit can go to standard output");
    for (size_t i = 0; i < COUNT_OF(outputs) && !result; i++)
        if (outputs[i].path)
            result = output_check(outputs[i].path, &rules, error);
    return result;
}

static void warn_of_surprises(const struct options *options)
{
    const struct chart_wishes *charts = &options->charts;
    const char *ending = options->svg ? strrchr(file_name(options->svg), '.') : NULL;
    if (ending && strcasecmp(ending, ".svg") != 0)
        complain("%s will hold SVG, whatever its name; for a PNG, open the page of --html and save its chart",
                 options->svg);
    if (!options->html && !options->svg && (charts->title || charts->panels || charts->size || charts->theme))
        complain("the --chart options do nothing without --html or --svg");
}

int report_check_outputs(const struct options *options, struct error *error)
{
    struct chart_options charts;
    int result = chart_options_read(&charts, &options->charts, error);
    if (!result)
        result = check_outputs(options, error);
    if (!result)
        warn_of_surprises(options);
    return result;
}

static int read_runs(struct run_list *list, const struct options *options, struct error *error)
{
    struct reader_options reading = options_for_reader(options);
    const struct model *models[MAX_RUNS];
    for (size_t i = 0; i < options->operand_count; i++) {
        int result = run_list_read(list, options->operands[i], &reading, error);
        if (result < 0)
            return result;
    }
    run_list_name_apart(list);
    for (size_t i = 0; i < list->count; i++)
        models[i] = list->runs[i].model;
    return limits_check_names(options->limits, models, list->count, error);
}

static int write_files(const struct run_list *list, const struct options *options,
                       const struct chart_options *charts, struct error *error)
{
    struct output_rules rules = rules_of(options);
    struct buffer text = {0};
    int result = 0;
    if (options->html) {
        document_write(&(struct page){&page_html, &text, .charts = *charts}, list->runs, list->count);
        result = output_write(options->html, &rules, text.data, text.length, error);
        buffer_clear(&text);
    }
    if (!result && options->svg) {
        plot_write_alone(&text, charts, list->runs, list->count);
        if (is_review(list->runs, list->count))
            addresses_mask(text.data);
        result = output_write(options->svg, &rules, text.data, text.length, error);
    }
    if (!result && options->junit)
        result = junit_write(options->junit, &rules, list->runs, list->count, error);
    buffer_free(&text);
    return result;
}

static void print_report(const struct run_list *list, const struct options *options)
{
    if (options->json)
        runs_print_json(stdout, list->runs, list->count, false);
    else if (options->csv)
        runs_print_csv(stdout, list->runs, list->count);
    else if (options->markdown)
        document_print(stdout, &page_markdown, list->runs, list->count);
    else if (!options->html && !options->svg && !text_is(options->junit, "-"))
        document_print(stdout, &page_text, list->runs, list->count);
}

int report_deliver(const struct run_list *list, const struct options *options, struct error *error)
{
    struct chart_options charts;
    int result = chart_options_read(&charts, &options->charts, error);
    if (!result)
        result = write_files(list, options, &charts, error);
    if (!result)
        print_report(list, options);
    return result;
}

static enum verdict worst_verdict(const struct run_list *list)
{
    enum verdict worst = VERDICT_PASS;
    for (size_t i = 0; i < list->count && worst != VERDICT_FAIL; i++)
        if (list->runs[i].judgement.verdict != VERDICT_PASS)
            worst = list->runs[i].judgement.verdict;
    return worst;
}

int command_report(const struct options *options)
{
    struct run_list list = {.limits = options->limits, .plots_series = options->html != NULL};
    struct error error;
    int result = report_check_outputs(options, &error);
    if (!result)
        result = read_runs(&list, options, &error);
    if (!result)
        result = ranking_apply(list.runs, list.count, options->sort, &error);
    if (!result)
        result = report_deliver(&list, options, &error);
    enum exit_status status =
        options->check || options->limits[0] ? verdict_exit_status(worst_verdict(&list)) : EXIT_DONE;
    run_list_free(&list);
    return result < 0 ? complain("%s", error.text) : output_finish_stdout((int)status);
}
