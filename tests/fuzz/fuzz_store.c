/* libFuzzer target: any files as the folder that `watch` keeps, through `history` and `report`.
 *
 * The input is an archive, as in support.h. Files named from, to and around hold those options.
 */
#include <math.h>
#include <sys/stat.h>

#include "base/text.h"
#include "history/history.h"
#include "reports/document.h"
#include "reports/run_list.h"
#include "support.h"

static void tell_history(const char *path, const struct reader_options *options)
{
    struct history history = {0};
    struct error error = {""};
    if (history_read(&history, path, options, "00000002-0000-4000-8000-000000000000", &error) == 0) {
        struct printed printed;
        history_print_text(printed_begin(&printed), &history, span_given(&options->span));
        printed_is_plain_text(&printed);
        history_print_json(printed_begin(&printed), &history);
        printed_is_json(&printed);
    } else {
        require(error.text[0], "a refusal has a reason");
    }
    history_free(&history);
}

static void report(const char *path, const struct reader_options *options)
{
    struct run_list list = {0};
    struct error error = {""};
    if (run_list_read(&list, path, options, &error) == 0) {
        struct buffer text = {0};
        run_list_name_apart(&list);
        document_write(&(struct page){&page_text, &text, 80}, list.runs, list.count);
        require_plain_text(&text);
        buffer_free(&text);
    } else {
        require(error.text[0], "a refusal has a reason");
    }
    run_list_free(&list);
}

static const char *option_in(struct buffer *file)
{
    return file->length ? text_trim(file->data) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *folder = scratch_folder();
    unpack_files(&(struct archive){(const char *)data, (const char *)data + size});
    struct buffer from = scratch_file("from"), to = scratch_file("to"), around = scratch_file("around");
    struct reader_options options = {.ambient_c = NAN,
                                     .throttle_temp_c = NAN,
                                     .span = {option_in(&from), option_in(&to), option_in(&around)}};

    /* A file of this name is read in place of the folder, as one recording. */
    char single[TEXT_SIZE];
    struct stat status;
    bool alone = stat(text_format(single, sizeof single, "%s/alone", folder), &status) == 0;
    tell_history(alone ? single : folder, &options);
    report(alone ? single : folder, &options);

    buffer_free(&from);
    buffer_free(&to);
    buffer_free(&around);
    return 0;
}
