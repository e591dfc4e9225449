#include "simulator/workload.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "loads/load.h"
#include "loads/memory_budget.h"

#define GFLOPS_PER_MHZ 0.0074      /* a core */
#define MATRIX_SHARE 0.6           /* of burn's rate */
#define MEMORY_GBPS_PER_MHZ 0.0039 /* one worker nearly fills the bus */

enum { SIMULATED_KINDS = LOAD_DISK + 1, MEMORY_LOAD_BYTES = 1 << 30 };

/* How much heat a worker makes, beside one of `yes`. */
static const double efforts[SIMULATED_KINDS] = {
    [LOAD_YES] = 1, [LOAD_STRESS] = 0.95, [LOAD_BURN] = 1.4, [LOAD_MATRIX] = 1.45, [LOAD_MEMORY] = 0.85};

#define DISK_BUSY_SHARE 0.12 /* of a core */

struct sim_load {
    char name[LOAD_NAME_SIZE]; /* "" while it does not run */
    int workers;
    int cpus[SIM_CPUS], cpu_count;
    int64_t since_ms, scored_ms;
    double score_sum, watts_sum; /* over time, since samples crowd where the board throttles */
};

struct workload {
    struct loader loader;
    struct physics *physics;
    struct sim_load jobs[SIMULATED_KINDS];
    bool resting;
    int64_t memory_load_bytes;
};

static bool runs_on(const struct sim_load *job, int cpu)
{
    for (int i = 0; i < job->workers && i < job->cpu_count; i++)
        if (job->cpus[i] == cpu)
            return true;
    return false;
}

/* Every load fills its cores from the first one up, and those on one core share it evenly. */
static int sharers(const struct workload *workload, int cpu)
{
    int count = 0;
    for (size_t kind = 0; kind < SIMULATED_KINDS; kind++)
        count += runs_on(&workload->jobs[kind], cpu);
    return count;
}

static double cores_held(const struct workload *workload, enum load_kind kind)
{
    double cores = 0;
    for (int cpu = 0; cpu < SIM_CPUS && !workload->resting; cpu++)
        if (runs_on(&workload->jobs[kind], cpu))
            cores += 1.0 / sharers(workload, cpu);
    return cores;
}

static void apply(struct workload *workload, int64_t now_ms)
{
    struct work work = {
        .reading_disk = workload->jobs[LOAD_DISK].name[0],
        .memory_mib = workload->jobs[LOAD_MEMORY].workers ? (double)workload->memory_load_bytes / 0x1p20 : 0};
    for (enum load_kind kind = 0; kind <= LOAD_DISK; kind++)
        work.effort += efforts[kind] * cores_held(workload, kind);
    for (int cpu = 0; cpu < SIM_CPUS; cpu++)
        work.busy[cpu] = sharers(workload, cpu) > 0;
    if (work.reading_disk && work.busy[SIM_CPUS - 1] == 0)
        work.busy[SIM_CPUS - 1] = DISK_BUSY_SHARE;

    physics_advance(workload->physics, now_ms);
    workload->physics->work = workload->resting ? (struct work){.memory_mib = work.memory_mib} : work;
}

static int allot_memory(struct workload *workload, struct memory_size size, struct error *error)
{
    int64_t available = (int64_t)(SIM_MEMORY_MIB - SIM_IDLE_MEMORY_MIB) << 20;
    workload->memory_load_bytes = MEMORY_LOAD_BYTES;
    return memory_size_given(size) ? memory_allot(size, available, 1, &workload->memory_load_bytes, error)
                                   : 0;
}

static void start(struct loader *self, struct stream *stream, const struct load_spec *spec)
{
    struct workload *workload = (struct workload *)self;
    if (!workload_simulates(spec->kind)) {
        stream_event(stream, EVENT_LOAD_REFUSED, spec->name, 0,
                     "%s cannot be simulated: %s. Leave out --demo", spec->name,
                     load_type_of(spec->kind)->bench ? "its scores need real hardware"
                                                     : "it would run on the real CPU");
        return;
    }
    struct sim_load *job = &workload->jobs[spec->kind];
    if (job->name[0]) {
        if (!text_is(job->name, spec->name))
            stream_event(stream, EVENT_LOAD_REFUSED, spec->name, 0, "%s is already running", job->name);
        return;
    }
    struct error error;
    if (spec->kind == LOAD_MEMORY && allot_memory(workload, spec->memory, &error) < 0) {
        load_refuse(stream, spec->name, error.text);
        return;
    }
    *job = (struct sim_load){.workers = spec->kind == LOAD_DISK ? 0
                                        : spec->workers         ? spec->workers
                                                                : SIM_CPUS};
    struct cpu_list cpus;
    load_cpus(&cpus, &stream->model);
    for (; job->cpu_count < cpus.count && job->cpu_count < SIM_CPUS; job->cpu_count++)
        job->cpus[job->cpu_count] = cpus.numbers[job->cpu_count];
    if (job->workers && !spec->workers)
        job->workers = job->cpu_count;
    workload->resting = false;
    job->since_ms = job->scored_ms = stream->now_ms;
    text_copy(job->name, sizeof job->name, spec->name);
    apply(workload, stream->now_ms);
    load_tell(stream, EVENT_LOAD_START, job->name, job->workers, "started");
}

static void resize(struct loader *self, struct stream *stream, const char *name, int workers)
{
    struct workload *workload = (struct workload *)self;
    for (size_t kind = 0; kind < SIMULATED_KINDS; kind++) {
        struct sim_load *job = &workload->jobs[kind];
        if (!job->workers || !text_is(job->name, name) || workers < 1 || workers == job->workers)
            continue;
        job->workers = workers;
        apply(workload, stream->now_ms);
        load_tell(stream, EVENT_LOAD_CHANGE, name, workers, "running");
    }
}

static void rest(struct loader *self, bool resting, int64_t now_ms)
{
    struct workload *workload = (struct workload *)self;
    struct physics *physics = workload->physics;
    struct work before = physics->work;
    workload->resting = resting;
    apply(workload, now_ms);
    /* A pulse may turn within a step of the simulation, all of which would count as the new work's. */
    for (int cpu = 0; cpu < SIM_CPUS; cpu++)
        physics->busy_s[cpu] +=
            (before.busy[cpu] - physics->work.busy[cpu]) * (double)(now_ms - physics->t_ms) / 1000;
}

static void tell_score(struct stream *stream, const struct sim_load *job, enum load_kind kind)
{
    static const struct {
        const char *key, *label, *unit, *per_watt_key, *per_watt_label;
    } scores[SIMULATED_KINDS] = {
        [LOAD_BURN] = {"gflops_fp64", "Arithmetic, fp64", "GFLOPS", "gflops_per_watt", "Arithmetic per watt"},
        [LOAD_MATRIX] = {"matrix_gflops", "Matrix product, fp64", "GFLOPS", "matrix_gflops_per_watt",
                         "Matrix product per watt"},
        [LOAD_MEMORY] = {"memory_gbps", "Memory, both ways", "GB/s", "memory_gbps_per_watt",
                         "Memory per watt"},
    };
    char value[VALUE_TEXT];
    if (!scores[kind].key || !load_is_scored(&stream->model) || job->scored_ms <= job->since_ms)
        return;
    struct score score = {scores[kind].key, scores[kind].label, scores[kind].unit, .note = "SIMULATED"};
    score_say_text(
        stream, score,
        text_format(value, sizeof value, "%.2f", job->score_sum / (double)(job->scored_ms - job->since_ms)));
    score.key = scores[kind].per_watt_key;
    score.label = scores[kind].per_watt_label;
    score_say(stream, score, job->score_sum / job->watts_sum);
}

static void stop(struct loader *self, struct stream *stream, const char *name)
{
    struct workload *workload = (struct workload *)self;
    for (enum load_kind kind = 0; kind <= LOAD_DISK; kind++) {
        struct sim_load job = workload->jobs[kind];
        if (!job.name[0] || (name && !text_is(job.name, name)))
            continue;
        workload->jobs[kind] = (struct sim_load){0};
        apply(workload, stream->now_ms);
        tell_score(stream, &job, kind);
        load_tell(stream, EVENT_LOAD_STOP, job.name, job.workers, "stopped");
    }
}

static bool busy(const struct loader *self)
{
    const struct workload *workload = (const struct workload *)self;
    for (size_t kind = 0; kind < SIMULATED_KINDS; kind++)
        if (workload->jobs[kind].name[0])
            return true;
    return false;
}

/* A series is declared only once it has something to say. */
static void put(struct stream *stream, enum role role, const char *instance, bool running, double number)
{
    if (running)
        stream_put(stream, role, instance, number);
    else
        stream_set(stream, model_find(&stream->model, role, instance), NAN);
}

static void put_score(struct stream *stream, enum role role, struct sim_load *job, double number)
{
    put(stream, role, NULL, job->workers > 0, number);
    job->score_sum += number * (double)(stream->now_ms - job->scored_ms);
    job->watts_sum +=
        model_number(&stream->model, ROLE_POWER_METER, NULL) * (double)(stream->now_ms - job->scored_ms);
    job->scored_ms = stream->now_ms;
}

static void publish(struct loader *self, struct stream *stream)
{
    struct workload *workload = (struct workload *)self;
    struct sim_load *burn = &workload->jobs[LOAD_BURN], *memory = &workload->jobs[LOAD_MEMORY];
    struct physics *physics = workload->physics;
    physics_advance(physics, stream->now_ms);
    /* The governor has not seen a load that started within this step. */
    bool woken = physics->requested_mhz == SIM_FULL_MHZ;
    double mhz = woken ? physics->clock_mhz : SIM_FULL_MHZ;
    double core_gflops = GFLOPS_PER_MHZ * mhz * (1 + 0.002 * physics_noise(physics, 200));
    for (int cpu = 0; cpu < SIM_CPUS; cpu++) {
        const char instance[] = {(char)('0' + cpu), '\0'};
        bool running = runs_on(burn, cpu) && !workload->resting;
        put(stream, ROLE_BURN_GFLOPS, instance, running, running ? core_gflops / sharers(workload, cpu) : 0);
        put(stream, ROLE_BURN_CLOCK, instance, running, mhz);
    }
    put_score(stream, ROLE_BURN_GFLOPS, burn, core_gflops * cores_held(workload, LOAD_BURN));
    put_score(stream, ROLE_MATRIX_GFLOPS, &workload->jobs[LOAD_MATRIX],
              MATRIX_SHARE * core_gflops * cores_held(workload, LOAD_MATRIX));
    put_score(stream, ROLE_MEMORY_BANDWIDTH, memory,
              MEMORY_GBPS_PER_MHZ * mhz * fmin(cores_held(workload, LOAD_MEMORY) * 0.85, 1) *
                  (1 + 0.005 * physics_noise(physics, 201)));
}

static void heartbeat(struct loader *self)
{
    (void)self;
}

/* Everything is told as it happens, so there is never any news to wait for. */
static int no_fd(const struct loader *self)
{
    (void)self;
    return -1;
}

static void dispatch(struct loader *self, struct stream *stream)
{
    (void)self;
    (void)stream;
}

static void close_workload(struct loader *self)
{
    free(self);
}

struct loader *workload_open(struct physics *physics)
{
    struct workload *workload = must_alloc(1, sizeof *workload);
    workload->loader =
        (struct loader){start, resize, rest, stop, busy, heartbeat, no_fd, dispatch, publish, close_workload};
    workload->physics = physics;
    return &workload->loader;
}
