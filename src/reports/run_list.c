#include "reports/run_list.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "importers/survey.h"
#include "reports/plot/plot.h"
#include "reports/review.h"

struct reading {
    struct analysis *analysis;
    struct course course;
};

static void keep_course(void *context, const struct record *record)
{
    struct reading *reading = context;
    course_put(&reading->course, reading->analysis, record);
}

static struct reading *reading_new(bool with_series)
{
    struct reading *reading = must_alloc(1, sizeof *reading);
    reading->analysis = analysis_new((struct sink){keep_course, reading});
    course_init(&reading->course, with_series);
    return reading;
}

static void reading_free(struct reading *reading)
{
    analysis_free(reading->analysis);
    course_free(&reading->course);
    free(reading);
}

static int read_run(struct run_list *list, const char *path, const struct reader_options *options,
                    struct error *error)
{
    if (list->count == MAX_RUNS)
        return fail(error, E2BIG, "%s: a report holds at most %d runs", path, MAX_RUNS);
    struct reading *reading = reading_new(list->plots_series && list->count < PLOT_SERIES_RUNS);
    int result = reader_read_all(path, options, analysis_sink(reading->analysis), error);
    if (result < 0) {
        reading_free(reading);
        return result;
    }
    if (list->limits && list->limits[0]) {
        struct fact fact = {"run.limits[report]", "report", list->limits, FACT_RUN_LIMITS};
        sink_put(analysis_sink(reading->analysis), &(struct record){RECORD_FACT, .fact = fact});
    }
    list->runs = must_resize(list->runs, list->count + 1, sizeof *list->runs);
    list->readings[list->count] = reading;
    run_init(&list->runs[list->count++], reading->analysis, path, &reading->course);
    return 0;
}

static void name_by_date(struct run *run)
{
    struct words date = describe_date(run->model, run->summary.first_ms);
    const char *time = strchr(date.text, 'T');
    if (time)
        text_format(run->name, sizeof run->name, "%.*s %.8s", (int)(time - date.text), date.text, time + 1);
}

/* Each start of `watch` is a run of its own. Closes `folder`. */
static int read_store(struct run_list *list, int folder, const char *path, struct reader_options options,
                      struct error *error)
{
    struct listing listing = {0};
    size_t before = list->count;
    int result = survey_span(folder, path, NULL, &options.span, error);
    if (result == 0)
        result = survey_listing(&listing, folder, path, error);
    close(folder);
    for (size_t i = 0; i < listing.count && (result == 0 || result == -ENODATA); i++) {
        const struct segment *segment = &listing.segments[i];
        if (segment_run(segment) == options.run || !segment_meets(segment, &options.span))
            continue;
        options.run = segment_run(segment);
        if (list->count == MAX_RUNS)
            result = fail(error, E2BIG, "%s: a report holds at most %d runs; choose fewer with --from", path,
                          MAX_RUNS);
        else
            result = read_run(list, path, &options, error);
    }
    listing_free(&listing);
    if (result < 0 && result != -ENODATA)
        return result;
    for (size_t i = before; i < list->count && list->count > before + 1; i++)
        name_by_date(&list->runs[i]);
    if (list->count > before)
        return 0;
    return span_given(&options.span) ? span_refuse_empty(&options.span, path, error)
                                     : fail(error, ENODATA, "%s holds no samples yet", path);
}

int run_list_read(struct run_list *list, const char *path, const struct reader_options *options,
                  struct error *error)
{
    int folder = text_is(path, "-") ? -1 : open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder < 0 ? read_run(list, path, options, error)
                      : read_store(list, folder, path, *options, error);
}

static void find_namesakes(const struct run_list *list, bool shared[MAX_RUNS])
{
    for (size_t i = 0; i < list->count; i++) {
        shared[i] = false;
        for (size_t other = 0; other < list->count; other++)
            shared[i] |= other != i && text_is(list->runs[i].name, list->runs[other].name);
    }
}

/* The file's name with its folder's, which is often the cooler's. */
static const char *short_path(const char *path)
{
    const char *start = file_name(path);
    if (start > path)
        start--;
    while (start > path && start[-1] != '/')
        start--;
    return start;
}

static void mark_simulated_among_real(struct run_list *list)
{
    bool any_real = false;
    for (size_t i = 0; i < list->count; i++)
        any_real |= !run_is_simulated(&list->runs[i]);
    for (size_t i = 0; any_real && i < list->count; i++) {
        char name[ID_SIZE];
        if (run_is_simulated(&list->runs[i]))
            text_clean(text_copy(list->runs[i].name, ID_SIZE,
                                 text_format(name, sizeof name, "[SIMULATED] %s", list->runs[i].name)));
    }
}

void run_list_name_apart(struct run_list *list)
{
    /* A review's page is the same whether or not it was read from a file. */
    if (is_review(list->runs, list->count) && !run_fact(list->runs, FACT_RUN_LABEL))
        list->runs->name[0] = '\0';
    bool shared[MAX_RUNS];
    find_namesakes(list, shared);
    for (size_t i = 0; i < list->count; i++) {
        struct run *run = &list->runs[i];
        if (shared[i] && run_fact(run, FACT_RUN_LABEL))
            text_append(run->name, sizeof run->name, " (%s)", file_name(run->file));
        else if (shared[i])
            text_copy(run->name, sizeof run->name, short_path(run->file));
    }
    find_namesakes(list, shared);
    for (size_t i = 0; i < list->count; i++) {
        if (shared[i])
            text_append(list->runs[i].name, ID_SIZE, " (%zu)", i + 1);
        text_clean(list->runs[i].name);
    }
    mark_simulated_among_real(list);
}

void run_list_free(struct run_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        run_free(&list->runs[i]);
        reading_free(list->readings[i]);
    }
    free(list->runs);
    *list = (struct run_list){0};
}
