#include "meters/meters.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "meters/meter_keeper.h"

enum { LONGEST_PERIOD_MS = 10000, FIRST_READING_MS = 3000, STOP_PATIENCE_MS = 1000 };

/* A plug makes a reading about once a second, and a room changes slowly. */
static const struct {
    int shortest_period_ms, grace_ms;
} paces[METER_KINDS] = {[METER_POWER] = {1000, 4000}, [METER_AMBIENT] = {5000, 60000}};

static int start_keeper(struct meters *meters, const struct meter_job *job)
{
    int lifeline[2], news[2];
    if (pipe2(news, O_CLOEXEC | O_NONBLOCK) != 0)
        return -errno;
    meters->news_fds[job->kind] = news[0];
    if (pipe2(lifeline, O_CLOEXEC) != 0) {
        close(news[1]);
        return -errno;
    }
    meters->lifelines[job->kind] = lifeline[1];

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = meters->keepers[job->kind] = fork();
    if (pid == 0)
        meter_keeper_run(job, lifeline[0], news);
    int code = pid < 0 ? -errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(lifeline[0]);
    close(news[1]);
    return code;
}

int meters_start(struct meters *meters, const char *const commands[METER_KINDS], int64_t interval_ms,
                 struct error *error)
{
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++) {
        int period_ms = interval_ms < LONGEST_PERIOD_MS ? (int)interval_ms : LONGEST_PERIOD_MS;
        if (period_ms < paces[kind].shortest_period_ms)
            period_ms = paces[kind].shortest_period_ms;
        struct meter_job job = {kind, commands[kind], period_ms, period_ms + paces[kind].grace_ms};
        int code = job.command ? start_keeper(meters, &job) : 0;
        if (code)
            return fail(error, -code, "cannot make a process for a meter's command: %s", strerror(-code));
    }
    return 0;
}

void meters_await(const struct meters *meters)
{
    int64_t deadline_ms = clock_monotonic_ms() + FIRST_READING_MS;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++) {
        int64_t left_ms = deadline_ms - clock_monotonic_ms();
        if (meters->news_fds[kind] && left_ms > 0)
            wait_readable(meters->news_fds[kind], (int)left_ms);
    }
}

void meters_stop(struct meters *meters)
{
    int64_t deadline_ms = clock_monotonic_ms() + STOP_PATIENCE_MS;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++) {
        if (meters->lifelines[kind])
            close(meters->lifelines[kind]);
        while (meters->keepers[kind] > 0 && waitpid(meters->keepers[kind], NULL, WNOHANG) == 0 &&
               clock_monotonic_ms() < deadline_ms)
            poll(NULL, 0, 2);
    }
    *meters = (struct meters){0};
}
