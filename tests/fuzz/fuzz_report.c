/* libFuzzer target: any bytes as a log, through the readers and the analysis to every form of report. */
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "reports/document.h"
#include "reports/export.h"
#include "reports/plot/plot.h"
#include "reports/ranking.h"
#include "reports/run_csv.h"
#include "reports/run_json.h"
#include "reports/run_list.h"
#include "support.h"

static void write_reports(const struct run_list *list)
{
    static const struct page_format *const formats[] = {&page_text, &page_markdown, &page_html};
    struct buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        document_write(&(struct page){formats[i], &text, 80}, list->runs, list->count);
    plot_write_alone(&text, &(struct chart_options){0}, list->runs, list->count);
    require_plain_text(&text);
    buffer_free(&text);

    struct printed printed;
    runs_print_json(printed_begin(&printed), list->runs, list->count, true);
    printed_is_json(&printed);
    runs_print_csv(printed_begin(&printed), list->runs, list->count);
    printed_is_plain_text(&printed);
}

static void write_exports(const char *path, const struct reader_options *options)
{
    struct printed printed;
    struct error error;
    export_csv(&(struct export){path, *options, printed_begin(&printed)}, &error);
    printed_is_plain_text(&printed);
    export_jsonl(&(struct export){path, *options, printed_begin(&printed)}, &error);
    printed_is_plain_text(&printed);
}

/* A first line of "--columns TEXT" is that option. "--twice" asks for a comparison, "--export" for that. */
static size_t take_option(const uint8_t *data, size_t size, char *option, size_t option_size)
{
    const uint8_t *end = size > 2 && memcmp(data, "--", 2) == 0 ? memchr(data, '\n', size) : NULL;
    text_format(option, option_size, "%.*s", end ? (int)(end - data) : 0, (const char *)data);
    return end ? (size_t)(end - data) + 1 : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char option[TEXT_SIZE], path[32];
    size_t start = take_option(data, size, option, sizeof option);
    struct reader_options options = {.ambient_c = NAN, .throttle_temp_c = NAN};
    if (text_starts(option, "--columns "))
        options.columns = option + strlen("--columns ");

    int fd = memfd_create("log", 0);
    require(write(fd, data + start, size - start) == (ssize_t)(size - start), "the input can be stored");
    text_format(path, sizeof path, "/proc/self/fd/%d", fd);

    struct run_list list = {.plots_series = true};
    struct error error = {""};
    if (run_list_read(&list, path, &options, &error) < 0) {
        require(text_starts(error.text, path) || text_starts(error.text, "--columns"),
                "an error names the file");
    } else {
        if (text_is(option, "--twice"))
            require(run_list_read(&list, path, &options, &error) == 0, "a file reads the same again");
        if (text_is(option, "--export"))
            write_exports(path, &options);
        run_list_name_apart(&list);
        ranking_apply(list.runs, list.count, NULL, &error);
        write_reports(&list);
    }
    run_list_free(&list);
    close(fd);
    return 0;
}
