#include "loads/launcher.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "loads/core_timer.h"
#include "loads/guardian.h"
#include "loads/guardian_link.h"
#include "loads/kinds.h"
#include "loads/load.h"

/* Each heartbeat wakes the guardian, so not every safety check sends one. */
enum { HEARTBEAT_EVERY_MS = 200 };

struct launcher {
    struct loader loader;
    struct guardian_link guardian;
    struct load *loads[MAX_LOADS];
    size_t load_count;
    struct core_timer *timer; /* NULL unless it is needed */
    uint32_t last_id;
    int64_t heartbeat_ms;
};

static struct load *find_by_name(const struct launcher *launcher, const char *name)
{
    for (size_t i = 0; i < launcher->load_count; i++)
        if (strncmp(launcher->loads[i]->name, name, LOAD_NAME_SIZE - 1) == 0)
            return launcher->loads[i];
    return NULL;
}

/* Tells a load of a report, and forgets the load if that was its last. */
static void deliver(struct launcher *launcher, struct stream *stream, const struct report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < launcher->load_count; i++) {
        struct load *load = launcher->loads[i];
        if (load->id == report->load && !load_take_report(load, stream, report))
            load_free(load);
        else
            launcher->loads[kept++] = load;
    }
    launcher->load_count = kept;
    if (kept)
        return;
    guardian_link_dismiss(&launcher->guardian);
    /* The next load may start before the next sample, and on other CPUs. */
    core_timer_stop(launcher->timer, stream);
    launcher->timer = NULL;
}

static void end_all(struct launcher *launcher, struct stream *stream, struct report report)
{
    while (launcher->load_count) {
        report.load = launcher->loads[0]->id;
        deliver(launcher, stream, &report);
    }
}

/* We hear of it only on resuming, so the events are dated back to when the guardian acted. */
static void tell_lost_heartbeat(struct launcher *launcher, struct stream *stream, int64_t ended_ms)
{
    int64_t now_ms = stream->now_ms;
    int64_t then_ms = now_ms - (clock_monotonic_ms() - ended_ms);
    if (then_ms < now_ms && then_ms > stream->model.t_ms)
        stream->now_ms = then_ms;
    stream_event(stream, EVENT_CUTOFF, "heartbeat", 0,
                 "cut-off: soaktop was stopped or stalled for %d s, so its loads were ended",
                 HEARTBEAT_LIMIT_MS / 1000);
    end_all(launcher, stream, (struct report){.type = REPORT_ENDED});
    stream->now_ms = now_ms;
}

static void dispatch(struct loader *self, struct stream *stream)
{
    struct launcher *launcher = (struct launcher *)self;
    while (launcher->guardian.fd >= 0) {
        struct report report;
        int code = report_receive(launcher->guardian.fd, &report);
        if (code == -EAGAIN)
            return;
        if (code) {
            end_all(launcher, stream,
                    (struct report){.type = REPORT_FAILED, .number = 1, .text = "its guardian was killed"});
        } else if (report.type == REPORT_NO_HEARTBEAT) {
            tell_lost_heartbeat(launcher, stream, report.ended_ms);
        } else {
            deliver(launcher, stream, &report);
        }
    }
}

static int allowed_workers(int workers)
{
    return workers < 1 ? 1 : workers > MAX_WORKERS ? MAX_WORKERS : workers;
}

static void plan(struct job *job, const struct model *model, const struct load_spec *spec)
{
    memset(job, 0, sizeof *job);
    job->spec = *spec;
    job->input_fd = isatty(STDIN_FILENO) ? -1 : STDIN_FILENO; /* a terminal's keys are the dashboard's */
    job->error_fd = STDERR_FILENO;
    load_cpus(&job->cpus, model);
    job->cpus_chosen = model_fact(model, FACT_RUN_CPUS, NULL) && !model_fact(model, FACT_RUN_SYSROOT, NULL);
    if (load_type_of(spec->kind)->counted)
        job->spec.workers = allowed_workers(spec->workers ? spec->workers : job->cpus.count);
    else /* openssl's figures are quoted for one process, unless the user asks for more */
        job->spec.workers = spec->kind == LOAD_CRYPTO ? allowed_workers(spec->workers) : 1;

    double total_mib = model_number(model, ROLE_MEMORY_TOTAL, NULL);
    double free_mib = total_mib - model_number(model, ROLE_MEMORY_USED, NULL);
    if (free_mib > 0 && free_mib <= total_mib && total_mib < 1e9) {
        job->board_total_bytes = (int64_t)(total_mib * 0x1p20);
        job->board_free_bytes = (int64_t)(free_mib * 0x1p20);
    }
}

static int launch(struct launcher *launcher, const struct job *job, struct error *error)
{
    if (launcher->load_count == MAX_LOADS)
        return fail(error, EMFILE, "%d loads are running already", MAX_LOADS);
    struct order order = {.type = ORDER_START, .load = ++launcher->last_id};
    int code = guardian_link_open(&launcher->guardian);
    if (!code)
        code = order_send(launcher->guardian.fd, order, job);
    if (!code) {
        if (!launcher->load_count)
            launcher->heartbeat_ms = clock_monotonic_ms();
        launcher->loads[launcher->load_count++] = load_new(order.load, job);
        return 0;
    }
    if (!launcher->load_count)
        guardian_link_dismiss(&launcher->guardian);
    if (code == -E2BIG)
        return fail(error, E2BIG, "its command line is over %d KiB", MAX_COMMAND_BYTES / 1024);
    return fail(error, -code, "cannot start its guardian: %s", strerror(-code));
}

static void start(struct loader *self, struct stream *stream, const struct load_spec *spec)
{
    struct launcher *launcher = (struct launcher *)self;
    dispatch(self, stream);
    const struct load *namesake = find_by_name(launcher, spec->name);
    if (namesake && !namesake->stopping) {
        load_refuse(stream, spec->name, "it is running already");
        return;
    }
    if (namesake)
        deliver(launcher, stream, &(struct report){.type = REPORT_ENDED, .load = namesake->id});

    struct job job;
    struct error error;
    plan(&job, &stream->model, spec);
    if (launch(launcher, &job, &error) != 0)
        load_refuse(stream, spec->name, error.text);
}

static void resize(struct loader *self, struct stream *stream, const char *name, int workers)
{
    struct launcher *launcher = (struct launcher *)self;
    struct load *load = find_by_name(launcher, name);
    workers = allowed_workers(workers);
    if (!load || load->stopping || !load->workers || load->workers == workers)
        return;
    guardian_link_order(&launcher->guardian, (struct order){ORDER_RESIZE, load->id, workers});
    load_resize(load, stream, workers);
}

static void rest(struct loader *self, bool resting, int64_t now_ms)
{
    (void)now_ms;
    struct launcher *launcher = (struct launcher *)self;
    if (launcher->timer)
        core_timer_pause(launcher->timer, resting);
    for (size_t i = 0; i < launcher->load_count; i++)
        guardian_link_order(&launcher->guardian, (struct order){.type = resting ? ORDER_REST : ORDER_GO_ON,
                                                                .load = launcher->loads[i]->id});
}

static void stop(struct loader *self, struct stream *stream, const char *name)
{
    (void)stream;
    struct launcher *launcher = (struct launcher *)self;
    const struct load *named = name ? find_by_name(launcher, name) : NULL;
    for (size_t i = 0; i < launcher->load_count; i++) {
        struct load *load = launcher->loads[i];
        if (!load->stopping && (!name || load == named)) {
            load->stopping = true;
            guardian_link_order(&launcher->guardian, (struct order){.type = ORDER_STOP, .load = load->id});
        }
    }
}

static bool busy(const struct loader *self)
{
    return ((const struct launcher *)self)->load_count > 0;
}

static void heartbeat(struct loader *self)
{
    struct launcher *launcher = (struct launcher *)self;
    guardian_link_reap(&launcher->guardian);
    if (!launcher->load_count)
        return;
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms - launcher->heartbeat_ms < HEARTBEAT_EVERY_MS)
        return;
    launcher->heartbeat_ms = now_ms;
    guardian_link_order(&launcher->guardian, (struct order){.type = ORDER_HEARTBEAT});
}

static int news_fd(const struct loader *self)
{
    return ((const struct launcher *)self)->guardian.fd;
}

static void time_cores(struct launcher *launcher, struct stream *stream)
{
    bool needed = launcher->load_count && stream->model.load_count && core_timer_needed(&stream->model);
    for (size_t i = 0; i < launcher->load_count; i++)
        needed &= !tally_times_clock(launcher->loads[i]->tally);
    if (!needed) {
        core_timer_stop(launcher->timer, stream);
        launcher->timer = NULL;
        return;
    }
    if (!launcher->timer)
        launcher->timer = core_timer_start(&stream->model);
    core_timer_publish(launcher->timer, stream);
}

static void publish(struct loader *self, struct stream *stream)
{
    struct launcher *launcher = (struct launcher *)self;
    guardian_link_reap(&launcher->guardian);
    for (size_t i = 0; i < launcher->load_count; i++)
        tally_publish(launcher->loads[i]->tally, stream);
    time_cores(launcher, stream);
}

static void close_launcher(struct loader *self)
{
    struct launcher *launcher = (struct launcher *)self;
    core_timer_stop(launcher->timer, NULL);
    guardian_link_close(&launcher->guardian);
    for (size_t i = 0; i < launcher->load_count; i++)
        load_free(launcher->loads[i]);
    free(launcher);
}

struct loader *launcher_open(void)
{
    struct launcher *launcher = must_alloc(1, sizeof *launcher);
    launcher->loader = (struct loader){.start = start,
                                       .resize = resize,
                                       .rest = rest,
                                       .stop = stop,
                                       .busy = busy,
                                       .heartbeat = heartbeat,
                                       .fd = news_fd,
                                       .dispatch = dispatch,
                                       .publish = publish,
                                       .close = close_launcher};
    launcher->guardian.fd = -1;
    return &launcher->loader;
}

bool launcher_run_helper(int argc, char **argv, int *status)
{
    if (argc != 1 || !text_is(argv[0], GUARDIAN_NAME))
        return false;
    *status = guardian_run();
    return true;
}
