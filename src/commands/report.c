/* soaktop report: the verdict of one file, or the comparison of several. */
#include <errno.h>
#include <sys/stat.h>

#include "base/text.h"
#include "commands/commands.h"
#include "reports/document.h"
#include "reports/plot/plot.h"
#include "reports/run_json.h"
#include "reports/run_list.h"

static struct output_rules rules_of(const struct options *options)
{
    return (struct output_rules){options->force, options->operands, options->operand_count};
}

static int check_outputs_differ(const struct options *options, struct error *error)
{
    struct stat html, svg;
    if (!options->html || !options->svg)
        return 0;
    if (text_is(options->html, options->svg) ||
        (stat(options->html, &html) == 0 && stat(options->svg, &svg) == 0 && html.st_dev == svg.st_dev &&
         html.st_ino == svg.st_ino))
        return fail(error, EINVAL, "--html and --svg both name %s", options->svg);
    return 0;
}

/* Before the reading, which may take long. */
static int check_outputs(const struct options *options, struct error *error)
{
    struct output_rules rules = rules_of(options);
    int result = check_outputs_differ(options, error);
    if (!result &&
        options->json + options->markdown + text_is(options->html, "-") + text_is(options->svg, "-") > 1)
        result =
            fail(error, EINVAL, "only one of --json, --markdown, --html and --svg can go to standard output");
    if (!result && options->html)
        result = output_check(options->html, &rules, error);
    if (!result && options->svg)
        result = output_check(options->svg, &rules, error);
    return result;
}

static int read_runs(struct run_list *list, const struct options *options, struct error *error)
{
    struct reader_options reading = options_for_reader(options);
    for (size_t i = 0; i < options->operand_count; i++) {
        int result = run_list_read(list, options->operands[i], &reading, error);
        if (result < 0)
            return result;
    }
    run_list_name_apart(list);
    return 0;
}

static int write_files(const struct run_list *list, const struct options *options, struct error *error)
{
    struct output_rules rules = rules_of(options);
    struct buffer text = {0};
    int result = 0;
    if (options->html) {
        document_write(&(struct page){&page_html, &text}, list->runs, list->count);
        result = output_write(options->html, &rules, text.data, text.length, error);
        buffer_clear(&text);
    }
    /* Two spellings of one new path can be told only now that it exists. */
    if (!result)
        result = check_outputs_differ(options, error);
    if (!result && options->svg) {
        plot_write(&text, list->runs, list->count, PLOT_ALONE);
        result = output_write(options->svg, &rules, text.data, text.length, error);
    }
    buffer_free(&text);
    return result;
}

static void print_report(const struct run_list *list, const struct options *options)
{
    if (options->json)
        runs_print_json(stdout, list->runs, list->count, false);
    else if (options->markdown)
        document_print(stdout, &page_markdown, list->runs, list->count);
    else if (!options->html && !options->svg)
        document_print(stdout, &page_text, list->runs, list->count);
}

int command_report(const struct options *options)
{
    struct run_list list = {.plots_series = options->html != NULL};
    struct error error;
    int result = check_outputs(options, &error);
    if (!result)
        result = read_runs(&list, options, &error);
    if (!result)
        result = write_files(&list, options, &error);
    if (!result)
        print_report(&list, options);
    run_list_free(&list);
    return result < 0 ? complain("%s", error.text) : output_finish_stdout(EXIT_DONE);
}
