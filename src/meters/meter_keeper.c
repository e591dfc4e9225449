#include "meters/meter_keeper.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "loads/descendants.h"
#include "loads/process.h"
#include "meters/meter_line.h"

enum { LIFELINE_FD = STDERR_FILENO + 1, OLD_NEWS_FD, NEWS_FD, KEPT_FDS };

enum {
    FIRST_LINE_WITHIN_MS = 15000,
    NEXT_LINE_WITHIN_MS = 120000,
    REST_MS = 50, /* between reads, so that a command that floods costs little */
    CANNOT_RUN = 126,
};

struct keeper {
    const struct meter_job *job;
    int signal_fd;
};

/* One run of the command. */
struct attempt {
    pid_t pid;
    int output; /* -1 once it has ended */
    int exit_status;
    bool exited, spoke;
    int64_t deadline_ms;
    struct meter_lines lines;
};

/* The probe may look seldom, so news that it has not taken makes way. */
static void tell(struct meter_news news)
{
    int waiting = 0;
    if (write(NEWS_FD, &news, sizeof news) > 0 && ioctl(OLD_NEWS_FD, FIONREAD, &waiting) == 0 &&
        waiting >= (int)(METER_MOST_NEWS * sizeof news))
        (void)!read(OLD_NEWS_FD, &news, sizeof news);
}

/* Returns whether `fd`, which may be -1, is readable. Does not return if it is time to end. */
static bool wait_for(const struct keeper *keeper, int fd, int64_t ms)
{
    struct pollfd watched[] = {{LIFELINE_FD, POLLIN}, {keeper->signal_fd, POLLIN}, {fd, POLLIN}};
    poll(watched, COUNT_OF(watched), ms > 0 ? (int)ms : 0);
    if (watched[0].revents || (watched[1].revents && process_asked_to_end(keeper->signal_fd))) {
        descendants_kill(KILL_FOR_EVER);
        _exit(EXIT_DONE);
    }
    return watched[2].revents;
}

static _Noreturn void become_command(const char *command, int output)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    process_keep_fds((int[]){-1, output, -1}, STDERR_FILENO + 1);
    process_reset_signals();
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(CANNOT_RUN);
}

static struct attempt start(const char *command)
{
    struct attempt attempt = {.output = -1, .exit_status = CANNOT_RUN, .exited = true};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return attempt;
    pid_t pid = fork();
    if (pid == 0)
        become_command(command, ends[1]);
    close(ends[1]);
    attempt.pid = pid;
    attempt.exited = pid < 0;
    attempt.output = ends[0];
    attempt.deadline_ms = clock_monotonic_ms() + FIRST_LINE_WITHIN_MS;
    return attempt;
}

static void take_output(const struct meter_job *job, struct attempt *attempt)
{
    static char bytes[1 << 16]; /* all that a pipe holds */
    ssize_t count = read(attempt->output, bytes, sizeof bytes);
    const char *line = count > 0 ? meter_lines_take(&attempt->lines, bytes, (size_t)count)
                                 : meter_lines_take(&attempt->lines, "\n", 1);
    if (count <= 0) {
        close(attempt->output);
        attempt->output = -1;
    }
    if (!line[0])
        return;
    int64_t now_ms = clock_monotonic_ms();
    double number = meter_line_number(job->kind, line);
    tell((struct meter_news){isnan(number) ? METER_RUBBISH : METER_READ, 0, number, now_ms + job->hold_ms});
    attempt->spoke = true;
    attempt->deadline_ms = now_ms + NEXT_LINE_WITHIN_MS;
}

static void reap(struct attempt *attempt)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        char words[64];
        if (pid == attempt->pid) {
            attempt->exit_status = process_describe_exit(words, sizeof words, status);
            attempt->exited = true;
        }
    }
}

static void run_once(const struct keeper *keeper)
{
    struct attempt attempt = start(keeper->job->command);
    /* Once the shell has ended, what it left behind is not waited for. */
    for (int64_t left_ms; (left_ms = attempt.deadline_ms - clock_monotonic_ms()) > 0;) {
        bool exited = attempt.exited;
        if (wait_for(keeper, attempt.output, exited ? 0 : left_ms)) {
            take_output(keeper->job, &attempt);
            if (!exited)
                wait_for(keeper, -1, REST_MS);
            else if (!descendants_kill(KILL_PATIENCE_MS))
                break;
        } else if (exited) {
            break;
        }
        reap(&attempt);
    }
    if (attempt.output >= 0)
        close(attempt.output);
    if (!attempt.exited || attempt.exit_status || !attempt.spoke)
        tell((struct meter_news){!attempt.exited       ? METER_HUNG
                                 : attempt.exit_status ? METER_FAILED
                                                       : METER_SILENT,
                                 attempt.exit_status});
    /* Never a second one beside one that cannot be ended. */
    while (!descendants_kill(KILL_PATIENCE_MS))
        wait_for(keeper, -1, keeper->job->period_ms);
}

_Noreturn void meter_keeper_run(const struct meter_job *job, int lifeline, const int news[2])
{
    setsid();
    process_keep_fds((int[]){-1, -1, -1, lifeline, news[0], news[1]}, KEPT_FDS);
    struct keeper keeper = {job, process_supervise("meter-keeper")};
    while (keeper.signal_fd >= 0) {
        int64_t next_ms = clock_monotonic_ms() + job->period_ms;
        run_once(&keeper);
        do
            wait_for(&keeper, -1, next_ms - clock_monotonic_ms());
        while (clock_monotonic_ms() < next_ms);
    }
    _exit(EXIT_UNUSABLE);
}
