#include "loads/core_timer.h"

#include <math.h>
#include <poll.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/thread.h"
#include "loads/clock_meter.h"
#include "loads/kinds.h"

enum {
    FIRST_REST_MS = 200, /* for the governor to answer the load */
    LEAST_REST_MS = 400,
    PAUSED_REST_MS = 50,
    STALE_MS = 3000, /* beyond the rest */
};

#define CPU_SHARE 0.004 /* of one CPU, however many there are to visit */

struct timing {
    atomic_int mhz;       /* 0 if the CPU could not be timed */
    atomic_uint until_ms; /* since the timer's start; it wraps */
};

struct core_timer {
    atomic_int owners; /* the thread and the caller: the last to let go frees it */
    atomic_bool emulated, paused;
    int64_t started_ms;
    struct cpu_list cpus;
    struct timing timings[MAX_CPUS];
};

static bool all_measured(const struct model *model, enum role role)
{
    for_each_series (series, model, role)
        if (series->origin != ORIGIN_MEASURED)
            return false;
    return true;
}

bool core_timer_needed(const struct model *model)
{
    const char *source = model_fact(model, FACT_SOC_CLOCK_SOURCE, NULL);
    bool measured = source && !text_is(source, "timed") && !text_is(source, "burn") &&
                    all_measured(model, ROLE_SOC_CLOCK) && all_measured(model, ROLE_CLUSTER_CLOCK);
    return !measured && !model_fact(model, FACT_RUN_SYSROOT, NULL);
}

int core_timer_rest_ms(double cpu_seconds)
{
    return (int)fmax(LEAST_REST_MS, 1000 * cpu_seconds / CPU_SHARE);
}

static void let_go(struct core_timer *timer)
{
    if (atomic_fetch_sub(&timer->owners, 1) == 1)
        free(timer);
}

/* Returns whether the caller still wants timings. */
static bool rest(const struct core_timer *timer, int ms)
{
    poll(NULL, 0, ms);
    return timer->owners > 1;
}

static unsigned age_ms(const struct core_timer *timer)
{
    return (unsigned)(clock_monotonic_ms() - timer->started_ms);
}

/* 0 if the CPU is offline or outside our cpuset. */
static int visit(int cpu)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    double mhz = sched_setaffinity(0, sizeof set, &set) == 0 ? clock_meter_burst() : NAN;
    return mhz > 0 && sched_getcpu() == cpu ? (int)lround(mhz) : 0;
}

static void *run(void *context)
{
    struct core_timer *timer = context;
    timer->emulated = clock_meter_is_emulated();
    double cpu_seconds = worker_cpu_seconds();
    int rest_ms = FIRST_REST_MS;
    while (!timer->emulated && rest(timer, rest_ms)) {
        while (timer->paused && rest(timer, PAUSED_REST_MS))
            continue;
        for (int i = 0; i < timer->cpus.count; i++) {
            int mhz = visit(timer->cpus.numbers[i]);
            if (!timer->paused)
                timer->timings[i].mhz = mhz;
            timer->timings[i].until_ms = age_ms(timer) + (unsigned)(rest_ms + STALE_MS);
        }
        double before = cpu_seconds;
        cpu_seconds = worker_cpu_seconds();
        rest_ms = core_timer_rest_ms(cpu_seconds - before);
        for (int i = 0; i < timer->cpus.count; i++)
            timer->timings[i].until_ms = age_ms(timer) + (unsigned)(rest_ms + STALE_MS);
    }
    let_go(timer);
    return NULL;
}

struct core_timer *core_timer_start(const struct model *model)
{
    struct core_timer *timer = must_alloc(1, sizeof *timer);
    timer->owners = 2;
    timer->started_ms = clock_monotonic_ms();
    load_cpus(&timer->cpus, model);
    pthread_detach(thread_start("core-timer", run, timer));
    return timer;
}

void core_timer_pause(struct core_timer *timer, bool paused)
{
    timer->paused = paused;
}

void core_timer_publish(struct core_timer *timer, struct stream *stream)
{
    if (timer->emulated) {
        stream_fact(stream, FACT_PROBE_PROBLEM, "timing",
                    "an emulator runs this machine, so timing its cores would show no clock");
        return;
    }
    unsigned now_ms = age_ms(timer);
    for (int i = 0; i < timer->cpus.count; i++) {
        char cpu[16];
        int mhz = timer->timings[i].mhz;
        bool fresh = mhz && (int)(timer->timings[i].until_ms - now_ms) >= 0;
        text_format(cpu, sizeof cpu, "%d", timer->cpus.numbers[i]);
        if (fresh || model_find(&stream->model, ROLE_CPU_TIMED_CLOCK, cpu) >= 0)
            stream_put(stream, ROLE_CPU_TIMED_CLOCK, cpu, fresh ? (double)mhz : NAN);
    }
}

void core_timer_stop(struct core_timer *timer, struct stream *stream)
{
    if (!timer)
        return;
    let_go(timer);
    if (!stream)
        return;
    for_each_series (series, &stream->model, ROLE_CPU_TIMED_CLOCK)
        stream_set_value(stream, (int)(series - stream->model.series), VALUE_ABSENT);
}
