/* libFuzzer target: any files as /proc, /sys, the device tree and the firmware's replies, through every probe
 * to status and the metrics.
 *
 * The input is an archive, as in support.h. The probes take a sample at each pause in it, and at its end.
 * A file named "capturing" makes them read as they do for `capture`.
 */
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "findings/describe.h"
#include "loads/memory_budget.h"
#include "outputs/metrics.h"
#include "outputs/status.h"
#include "probes/devices/gpio_choice.h"
#include "probes/privacy.h"
#include "sampling/sampler.h"
#include "support.h"

enum { PATIENCE_MS = 10000, MOST_SAMPLES = 3, SAMPLES_APART_MS = 60000 /* so that every probe is due */ };

static nlink_t thread_count(void)
{
    struct stat tasks;
    require(stat("/proc/self/task", &tasks) == 0, "threads can be counted");
    return tasks.st_nlink;
}

static void scrub(void *context, const struct sight *sight)
{
    (void)context;
    if (sight->kind != SIGHT_CONTENT || privacy_hides(sight->path))
        return;
    struct buffer content = {0};
    buffer_add(&content, sight->data, sight->length);
    privacy_scrub(sight->path, &content);
    buffer_free(&content);
}

static void write_outputs(struct analysis *analysis, struct process_list *processes)
{
    const struct model *model = analysis_model(analysis);
    struct summary summary;
    struct findings findings = {0};
    analysis_summarise(analysis, &summary);
    findings_collect(&findings, model, &summary, FINDINGS_NOW);
    struct words state = describe_state(model, &summary);

    struct printed printed;
    status_print_text(printed_begin(&printed), model, state.text, &findings, false);
    printed_is_plain_text(&printed);
    status_print_json(printed_begin(&printed), model, state.text, &findings, processes);
    printed_is_json(&printed);
    findings_free(&findings);

    struct buffer metrics = {0};
    metrics_add_all(&metrics, model, &summary);
    require_plain_text(&metrics);
    buffer_free(&metrics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *folder = scratch_folder();
    struct archive archive = {(const char *)data, (const char *)data + size};
    bool more = unpack_files(&archive);
    memory_available(folder);

    struct process_list processes = {.lock = PTHREAD_MUTEX_INITIALIZER, .wanted = true};
    struct probe_settings settings = {sysroot_open(folder, NULL), .processes = &processes};
    struct error error;
    gpio_check_name(settings.root, "GPIO14", &error); /* looks for the serial console in the device tree */
    if (sysroot_exists(settings.root, "/capturing"))
        sysroot_observe(settings.root, scrub, NULL);

    struct analysis *analysis = analysis_new((struct sink){0});
    struct stream stream;
    stream_init(&stream, analysis_sink(analysis));
    stream_begin(&stream, (struct begin){TIME_UNKNOWN});

    nlink_t own_threads = thread_count();
    clock_ahead_ms = 0;
    struct source *source = sampler_open(&settings);
    for (int sample = 1;; sample++, stream.now_ms += SAMPLES_APART_MS) {
        source->read(source, &stream, PATIENCE_MS);
        source->watch(source, &stream);
        stream_sample(&stream, false);
        if (!more || sample == MOST_SAMPLES)
            break;
        more = unpack_files(&archive);
        clock_ahead_ms += 1000;
    }
    source->close(source);
    while (thread_count() > own_threads) /* a probe that is late still uses the root */
        usleep(100);
    write_outputs(analysis, &processes);

    process_list_want(&processes, false);
    stream_free(&stream);
    analysis_free(analysis);
    sysroot_close(settings.root);
    return 0;
}
