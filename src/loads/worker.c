#include "loads/worker.h"

#include <errno.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "loads/kinds.h"
#include "loads/process.h"

enum { READY_FD = CHANNEL_FD + 1, GATE_FD, KEPT_FDS };
enum { WRONG_RESULT_PAUSE_S = 10 };

static const double FIRST_READING_S = 0.05, READING_S = 0.5;

/* A CPU may be offline, outside our cpuset or only a sysroot's. Unless it was chosen, the worker then runs
 * where it can. */
static int pin(const struct worker *worker, bool to_one, struct error *error)
{
    const struct job *job = worker->job;
    cpu_set_t all;
    CPU_ZERO(&all);
    for (int i = 0; i < job->cpus.count && (to_one || job->cpus_chosen); i++) {
        int cpu = job->cpus.numbers[i];
        if (to_one && cpu != worker->cpu)
            continue;
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(cpu, &one);
        CPU_SET(cpu, &all);
        if (sched_setaffinity(0, sizeof one, &one) != 0 && job->cpus_chosen)
            return fail(error, errno, "CPU %d is offline, or outside this process's cpuset", cpu);
    }
    if (CPU_COUNT(&all) > 1)
        sched_setaffinity(0, sizeof all, &all);
    return 0;
}

static _Noreturn void work(struct worker *worker)
{
    const struct job *job = worker->job;
    const struct load_type *type = load_type_of(job->spec.kind);
    prctl(PR_SET_NAME, type->process_name);
    process_reset_signals();
    worker->cpu = job->cpus.numbers[worker->index % job->cpus.count];

    struct error error = {""};
    if (pin(worker, type->pinned, &error) == 0 && (!type->check || type->check(&job->spec, &error) == 0) &&
        type->run(worker, &error) == 0)
        _exit(0);
    if (worker->ready_fd < 0 || write(worker->ready_fd, &error, sizeof error) < 0)
        dprintf(STDERR_FILENO, "%s\n", error.text);
    _exit(1);
}

pid_t worker_start(struct worker *worker, struct worker_fds fds)
{
    pid_t keeper = getpid(), pid = fork();
    if (pid < 0)
        return -errno;
    setpgid(pid, pid); /* on both sides, so that the group exists whichever runs first */
    if (pid > 0)
        return pid;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != keeper)
        _exit(1);
    process_keep_fds((int[]){fds.input, fds.output, fds.error, CHANNEL_FD, fds.ready, fds.gate}, KEPT_FDS);
    worker->ready_fd = fds.ready < 0 ? -1 : READY_FD;
    wait_readable(GATE_FD, -1);
    work(worker);
}

void worker_ready(struct worker *worker)
{
    if (worker->ready_fd >= 0)
        close(worker->ready_fd);
    worker->ready_fd = -1;
}

static double read_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double worker_seconds(void)
{
    return read_seconds(CLOCK_MONOTONIC);
}

double worker_cpu_seconds(void)
{
    return read_seconds(CLOCK_THREAD_CPUTIME_ID);
}

static void begin_reading(struct worker *worker, double now_s)
{
    worker->reading = (struct reading){.worker = worker->index, .clock_mhz = NAN};
    worker->reading_since_s = now_s;
    worker->reading_since_cpu_s = worker_cpu_seconds();
}

void worker_begin_readings(struct worker *worker)
{
    worker->began_s = worker_seconds();
    begin_reading(worker, worker->began_s);
}

bool worker_reading_due(const struct worker *worker, double now_s)
{
    double length_s = now_s - worker->reading_since_s;
    return length_s >= READING_S || length_s >= FIRST_READING_S + (worker->reading_since_s - worker->began_s);
}

void worker_send_reading(struct worker *worker, double now_s)
{
    struct report report = {.type = REPORT_READING, .load = worker->load};
    report.reading = worker->reading;
    report.reading.seconds = now_s - worker->reading_since_s;
    report.reading.cpu_seconds = worker_cpu_seconds() - worker->reading_since_cpu_s;
    report_send(&report);
    begin_reading(worker, now_s);
}

void worker_wrong_result(struct worker *worker, const char *where)
{
    double now_s = worker_seconds();
    if (worker->wrong_result_s > 0 && now_s - worker->wrong_result_s < WRONG_RESULT_PAUSE_S)
        return;
    worker->wrong_result_s = now_s;
    struct report report = {.type = REPORT_WRONG_RESULT, .load = worker->load, .number = sched_getcpu()};
    text_copy(report.text, sizeof report.text, where);
    report_send(&report);
}

void worker_send_result(const struct worker *worker, struct result result)
{
    struct report report = {.type = REPORT_RESULT, .load = worker->load};
    report.result = result;
    report_send(&report);
}
