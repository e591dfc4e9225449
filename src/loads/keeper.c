#include "loads/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "loads/descendants.h"
#include "loads/kinds.h"
#include "loads/process.h"

enum { ORDER_FD = CHANNEL_FD + 1, INPUT_FD, OUTPUT_FD, ERROR_FD, KEPT_FDS };

/* After SIGTERM, a command such as make may delete a half-written file. One that just carries on is killed
 * sooner, by its CPU time, because this may be the cut-off. */
enum { COMMAND_GRACE_MS = 1000, LEFTOVER_GRACE_MS = 50, GRACE_CPU_MS = 200 };

struct keeper {
    struct job job;
    const struct load_type *type;
    pid_t workers[MAX_WORKERS];
    int worker_count;
    int tie_fd; /* closing it kills the process group of a user's program; or -1 */
    int signal_fd;
    int ready[2];  /* a pipe that ends when the first workers run, or holds the reason why they cannot */
    int errors[2]; /* the workers' stderr */
    char last_error[160];
    struct report outcome; /* REPORT_STARTED until there is one */
};

static bool undecided(const struct keeper *keeper)
{
    return keeper->outcome.type == REPORT_STARTED;
}

static bool runs_users_program(const struct keeper *keeper)
{
    return keeper->job.spec.kind == LOAD_COMMAND || keeper->job.spec.kind == LOAD_SHELL;
}

static void decide(struct keeper *keeper, enum report_type type, int status, const char *why)
{
    if (!undecided(keeper))
        return;
    keeper->outcome.type = type;
    keeper->outcome.number = status;
    text_copy(keeper->outcome.text, sizeof keeper->outcome.text, why);
}

/* Has the kernel kill a process group when we die, even if the guardian dies with us: whichever end of this
 * pipe closes first sends the signal that the other asks for. Returns one end, or -1. */
static int tie_group_to_us(pid_t group)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETOWN, -group);
        fcntl(ends[i], F_SETSIG, SIGKILL);
        fcntl(ends[i], F_SETFL, O_ASYNC);
    }
    return ends[0];
}

static void add_worker(struct keeper *keeper, int gate_fd)
{
    bool command = keeper->job.spec.kind == LOAD_COMMAND;
    struct worker worker = {.job = &keeper->job, .load = keeper->outcome.load, .index = keeper->worker_count};
    struct worker_fds fds = {.input = command ? INPUT_FD : -1,
                             .output = command ? OUTPUT_FD : -1,
                             .error = command ? ERROR_FD : keeper->errors[1],
                             .gate = gate_fd,
                             .ready = keeper->ready[1]};
    pid_t pid = worker_start(&worker, fds);
    if (pid < 0) {
        char why[TEXT_SIZE];
        text_format(why, sizeof why, "cannot make a process: %s", strerror(-pid));
        decide(keeper, keeper->ready[0] >= 0 ? REPORT_REFUSED : REPORT_FAILED, 1, why);
        return;
    }
    keeper->workers[keeper->worker_count++] = pid;
    if (runs_users_program(keeper))
        keeper->tie_fd = tie_group_to_us(pid);
}

static void keep_workers(struct keeper *keeper, int count)
{
    while (keeper->worker_count > count) {
        pid_t pid = keeper->workers[--keeper->worker_count];
        if (pid)
            kill(-pid, SIGKILL);
    }
}

static void resize(struct keeper *keeper, int workers)
{
    if (keeper->type->restarts) {
        keep_workers(keeper, 0);
        descendants_kill(KILL_PATIENCE_MS);
    }
    keeper->job.spec.workers = workers;
    if (keeper->type->prepare)
        keeper->type->prepare(&keeper->job);
    int processes = keeper->type->pinned ? workers : 1;
    keep_workers(keeper, processes);

    /* New workers wait until all are there: competing with them, we would take seconds, deaf to a stop. */
    int gate[2] = {-1, -1};
    (void)!pipe(gate);
    while (keeper->worker_count < processes && undecided(keeper))
        add_worker(keeper, gate[0]);
    close(gate[0]);
    close(gate[1]);
}

/* A stopped process still dies of SIGKILL, so a rest does not delay the cut-off. */
static void signal_workers(const struct keeper *keeper, int signal_number)
{
    for (int i = 0; i < keeper->worker_count; i++)
        if (keeper->workers[i])
            kill(-keeper->workers[i], signal_number);
    /* Other programs may leave the group. */
    if (keeper->job.spec.kind == LOAD_STRESS || runs_users_program(keeper))
        descendants_signal(signal_number);
}

static void take_order(struct keeper *keeper)
{
    struct order order;
    if (read(ORDER_FD, &order, sizeof order) != sizeof order)
        decide(keeper, REPORT_FAILED, 1, "its guardian was killed");
    else if (order.type == ORDER_RESIZE)
        resize(keeper, order.workers);
    else if (order.type == ORDER_REST || order.type == ORDER_GO_ON)
        signal_workers(keeper, order.type == ORDER_REST ? SIGSTOP : SIGCONT);
    else
        decide(keeper, REPORT_ENDED, 0, "");
}

static void take_readiness(struct keeper *keeper)
{
    struct error why;
    if (read(keeper->ready[0], &why, sizeof why) == sizeof why)
        decide(keeper, REPORT_REFUSED, 0, why.text);
    else
        report_send(&keeper->outcome);
    close(keeper->ready[0]);
    keeper->ready[0] = -1;
}

/* Keeps the end of what the workers say, which explains a failure. */
static void take_errors(struct keeper *keeper)
{
    enum { ROOM = sizeof keeper->last_error - 1, PIPE_BYTES = 65536 };
    static char text[ROOM + PIPE_BYTES + 1];
    size_t length = strlen(text_copy(text, ROOM + 1, keeper->last_error));
    ssize_t more = read(keeper->errors[0], text + length, PIPE_BYTES);
    if (more <= 0)
        return;
    length += (size_t)more;
    text[length] = '\0';
    text_copy(keeper->last_error, ROOM + 1, text + (length > ROOM ? length - ROOM : 0));
}

static void blame_worker(struct keeper *keeper, int wait_status)
{
    char why[TEXT_SIZE];
    int status = process_describe_exit(why, sizeof why, wait_status);
    take_errors(keeper);
    const char *said = text_trim(keeper->last_error), *last_line = strrchr(said, '\n');
    if (*said && WIFEXITED(wait_status))
        text_append(why, sizeof why, ": %s", last_line ? last_line + 1 : said);
    decide(keeper, REPORT_FAILED, status, why);
}

static void reap(struct keeper *keeper)
{
    int status;
    pid_t pid;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        for (int i = 0; i < keeper->worker_count; i++) {
            if (keeper->workers[i] != pid)
                continue;
            keeper->workers[i] = 0;
            if (status != 0)
                blame_worker(keeper, status);
            /* A shell line may have put its work in the background. */
            else if (keeper->job.spec.kind != LOAD_SHELL)
                decide(keeper, REPORT_ENDED, 0, "");
        }
    }
    if (pid < 0)
        decide(keeper, REPORT_ENDED, 0, "");
}

static void watch(struct keeper *keeper)
{
    enum { READY, ORDERS, SIGNALS, ERRORS, LAUNCHER };
    struct pollfd watched[] = {
        [READY] = {.fd = keeper->ready[0], .events = POLLIN},
        [ORDERS] = {.fd = ORDER_FD, .events = POLLIN},
        [SIGNALS] = {.fd = keeper->signal_fd, .events = POLLIN},
        [ERRORS] = {.fd = keeper->errors[0], .events = POLLIN},
        [LAUNCHER] = {.fd = CHANNEL_FD}, /* only its hang-up */
    };
    poll(watched, COUNT_OF(watched), -1);
    /* One at a time, so that a worker's reason is read before its exit is. */
    if (watched[READY].revents) {
        take_readiness(keeper);
    } else if (watched[ORDERS].revents) {
        take_order(keeper);
    } else if (watched[LAUNCHER].revents) {
        decide(keeper, REPORT_ENDED, 0, "");
    } else if (watched[SIGNALS].revents) {
        if (process_asked_to_end(keeper->signal_fd))
            decide(keeper, REPORT_FAILED, 1, "its keeper was told to end");
        if (keeper->ready[0] >= 0 && poll(&watched[READY], 1, 0) > 0)
            take_readiness(keeper);
        reap(keeper);
    } else if (watched[ERRORS].revents) {
        take_errors(keeper);
    }
}

static void end_load(struct keeper *keeper)
{
    if (keeper->job.spec.kind == LOAD_COMMAND)
        descendants_ask_to_end(keeper->workers[0] ? COMMAND_GRACE_MS : LEFTOVER_GRACE_MS, GRACE_CPU_MS);
    else
        keep_workers(keeper, 0); /* the quick way first: listing processes takes a while on a small board */
    if (keeper->tie_fd >= 0)
        close(keeper->tie_fd); /* this works even with no /proc to list them by */
    bool all_gone = descendants_kill(KILL_PATIENCE_MS);
    close(INPUT_FD);
    close(OUTPUT_FD);
    close(ERROR_FD);
    /* Built-in workers cannot survive a kill: they are at most waiting for a disk. */
    if (!all_gone && runs_users_program(keeper))
        report_text(keeper->outcome.load, REPORT_NOTICE,
                    "a process has not ended yet: it waits for a device, or belongs to another user");
    report_send(&keeper->outcome);
    close(CHANNEL_FD);
    descendants_kill(KILL_FOR_EVER);
}

_Noreturn void keeper_run(uint32_t load, const struct job *job, int order_fd)
{
    struct keeper keeper = {.job = *job,
                            .type = load_type_of(job->spec.kind),
                            .tie_fd = -1,
                            .outcome = {.type = REPORT_STARTED, .load = load}};
    setpgid(0, 0);
    process_keep_fds(
        (int[]){-1, -1, -1, CHANNEL_FD, order_fd, job->input_fd, job->spec.output_fd, job->error_fd},
        KEPT_FDS);
    keeper.signal_fd = process_supervise("load-keeper");
    if (keeper.signal_fd < 0 || pipe2(keeper.ready, O_CLOEXEC) != 0 || pipe2(keeper.errors, O_CLOEXEC) != 0) {
        report_text(load, REPORT_REFUSED, "cannot make a pipe: %s", strerror(errno));
        _exit(0);
    }
    fcntl(keeper.errors[0], F_SETFL, O_NONBLOCK);

    resize(&keeper, job->spec.workers);
    close(keeper.ready[1]);
    keeper.ready[1] = -1;
    while (undecided(&keeper))
        watch(&keeper);
    end_load(&keeper);
    _exit(0);
}
