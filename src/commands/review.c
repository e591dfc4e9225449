/* soaktop review: every benchmark and a soak, as one plan, one recording and one page. */
#include <errno.h>
#include <time.h>

#include "base/text.h"
#include "commands/commands.h"
#include "commands/report.h"
#include "commands/soak.h"
#include "loads/kinds.h"
#include "loads/network.h"
#include "reports/results.h"
#include "simulator/workload.h"

enum { QUICK_DISK_BYTES = 64 << 20 };

struct length {
    int64_t full_ms, quick_ms;
};

static const struct length idle = {60000, 5000}, soak = {540000, 22000}, cool = {60000, 3000};

/* From the coolest to the hottest. The last that can run becomes the soak, which then gives the run's figures
 * and spoils no other score. A load with phases has the length of each. */
static const struct part {
    enum load_kind kind;
    struct length length;
} parts[] = {
    {LOAD_NETWORK, {10000, 2000}}, {LOAD_DISK_BENCH, {5000, 500}}, {LOAD_MEMORY, {60000, 5000}},
    {LOAD_CRYPTO, {3000, 1000}},   {LOAD_BURN, {60000, 5000}},     {LOAD_MATRIX, {60000, 5000}},
};

struct review {
    struct load_spec loads[COUNT_OF(parts)];
    struct plan_step steps[COUNT_OF(parts)];
    size_t step_count;
    struct error skipped[COUNT_OF(parts)]; /* why; "" for a part that runs */
    bool quick;
};

static int64_t length_ms(struct length length, const struct options *options)
{
    return options->quick ? length.quick_ms : length.full_ms;
}

static int check_part(const struct load_spec *load, const struct options *options, struct error *why)
{
    if (load->kind == LOAD_NETWORK && !load->server)
        return fail(why, ENOENT, "no server was named with --iperf3");
    if (options->demo)
        return workload_simulates(load->kind) ? 0 : fail(why, ENOTSUP, "its scores need real hardware");
    return load_check(load, why);
}

static void add_step(struct review *review, size_t part, bool soaks, const struct options *options)
{
    /* --duration is the soak's length, and the most that any other step or phase gets. */
    struct load_spec *load = &review->loads[part];
    int64_t ms = length_ms(soaks ? soak : parts[part].length, options);
    struct plan_step step = soak_step(options, ms);
    if (!soaks)
        step = (struct plan_step){.load_ms = step.load_ms < ms ? step.load_ms : ms};
    if (load_type_of(load->kind)->score_phase) {
        load->phase_ms = step.load_ms;
        step.load_ms = TIME_UNKNOWN;
    }
    step.name = load->name;
    step.own_load = load;
    review->steps[review->step_count++] = step;
}

static void plan_review(struct review *review, const struct options *options)
{
    int64_t file_bytes = options->quick && !options->disk_bytes ? QUICK_DISK_BYTES : options->disk_bytes;
    size_t last = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        review->loads[i] =
            (struct load_spec){parts[i].kind, load_type_of(parts[i].kind)->name, .dir = options->disk_dir,
                               .file_bytes = file_bytes, .server = options->iperf3};
        if (parts[i].kind == LOAD_MEMORY)
            review->loads[i].memory = options->memory;
        if (check_part(&review->loads[i], options, &review->skipped[i]) == 0)
            last = i;
    }
    for (size_t i = 0; i <= last; i++)
        if (!review->skipped[i].text[0])
            add_step(review, i, i == last, options);
}

static void state_review(struct stream *stream, const void *context)
{
    const struct review *review = context;
    stream_fact(stream, FACT_RUN_REVIEW, NULL, review->quick ? "quick" : "full");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stream_fact(stream, FACT_RUN_SKIPPED, review->loads[i].name, "%s", review->skipped[i].text);
}

/* A quarter of an hour's work is kept even if nobody asked. NULL if this folder cannot take it. */
static const char *name_recording(char name[ID_SIZE])
{
    struct tm local;
    struct error error;
    strftime(name, ID_SIZE, "soaktop-review-%Y%m%d-%H%M%S.jsonl", localtime_r(&(time_t){time(NULL)}, &local));
    if (output_check(name, &(struct output_rules){0}, &error) == 0)
        return name;
    complain("this review is not recorded: %s", error.text);
    return NULL;
}

static int deliver(const struct options *options, struct run *run, struct error *error)
{
    if (options->html && !text_is(options->html, "-"))
        fprintf(stderr, "%s%s: %s\n", run_is_simulated(run) ? "SIMULATED " : "", results_verdict_word(run),
                run->judgement.reason);
    return report_deliver(&(struct run_list){run, .count = 1}, options, error);
}

static int check_options(const struct options *options, struct error *error)
{
    struct error cause;
    if (options->iperf3 && network_check_server(options->iperf3, &cause) < 0)
        return fail(error, EINVAL, "--iperf3: %s", cause.text);
    if (output_same_place(options->html, options->record))
        return fail(error, EINVAL, "--record and --html both name %s", options->html);
    return report_check_outputs(options, error);
}

int command_review(const struct options *given)
{
    struct options options = *given;
    struct error error;
    char recording[ID_SIZE];
    if (check_options(&options, &error) < 0)
        return complain("%s", error.text);
    if (!options.record && !options.demo)
        options.record = name_recording(recording);

    struct review review = {.quick = options.quick};
    plan_review(&review, &options);
    struct test_plan plan = {review.steps, review.step_count, .idle_ms = length_ms(idle, &options),
                             .cool_ms = length_ms(cool, &options), .name = "review"};
    struct course course;
    course_init(&course, options.html != NULL);
    int status =
        soak_run_for_page(&options, plan, &(struct soak_page){state_review, &review, &course, deliver});
    course_free(&course);
    return status;
}
