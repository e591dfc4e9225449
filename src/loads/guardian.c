#include "loads/guardian.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "loads/descendants.h"
#include "loads/keeper.h"
#include "loads/process.h"

/* Room for the keepers of stopped loads too, which stay while a worker is stuck. */
enum { MAX_KEEPERS = 4 * MAX_LOADS };

struct keeper_link {
    pid_t pid; /* 0 in a free place */
    uint32_t load;
    int fd;
};

struct guardian {
    struct keeper_link keepers[MAX_KEEPERS];
    int64_t heard_ms;
};

static int start_keeper(struct guardian *guardian, uint32_t load, const struct job *job)
{
    struct keeper_link *link = guardian->keepers;
    while (link->pid)
        if (++link == guardian->keepers + MAX_KEEPERS)
            return -EAGAIN;

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -errno;
    pid_t pid = fork();
    if (pid == 0)
        keeper_run(load, job, ends[1]);
    int code = pid < 0 ? -errno : 0;
    close(ends[1]);
    if (code)
        close(ends[0]);
    else
        *link = (struct keeper_link){pid, load, ends[0]};
    return code;
}

static void pass_on(const struct guardian *guardian, struct order order)
{
    for (const struct keeper_link *link = guardian->keepers; link < guardian->keepers + MAX_KEEPERS; link++) {
        if (link->pid && link->load == order.load) {
            order_send(link->fd, order, NULL);
            kill(link->pid, SIGCONT); /* in case somebody has stopped it */
        }
    }
}

/* Returns false when it is time to end everything. */
static bool take_order(struct guardian *guardian)
{
    struct order order;
    struct job *job;
    if (order_receive(CHANNEL_FD, &order, &job) != 0)
        return false;
    if (order.type == ORDER_HEARTBEAT)
        guardian->heard_ms = clock_monotonic_ms();
    if (order.type != ORDER_HEARTBEAT && !job)
        pass_on(guardian, order);
    if (!job)
        return true;

    int code = start_keeper(guardian, order.load, job);
    job_free(job);
    /* With no room to say so, end: waiting for some would leave the other loads unguarded. */
    if (code && poll(&(struct pollfd){.fd = CHANNEL_FD, .events = POLLOUT}, 1, 0) <= 0)
        return false;
    if (code)
        report_text(order.load, REPORT_REFUSED, "cannot make a process: %s", strerror(-code));
    return true;
}

/* Returns false if a keeper was killed, since nothing then tells its orphans from other loads'. */
static bool reap_keepers(struct guardian *guardian)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (struct keeper_link *link = guardian->keepers; link < guardian->keepers + MAX_KEEPERS; link++) {
            if (link->pid != pid)
                continue;
            close(link->fd);
            link->pid = 0;
            if (status != 0)
                return false;
        }
    }
    return true;
}

/* Returns whether it was the heartbeat that stopped. */
static bool watch(int signal_fd)
{
    struct guardian guardian = {.heard_ms = clock_monotonic_ms()};
    for (;;) {
        struct pollfd watched[] = {{.fd = CHANNEL_FD, .events = POLLIN}, {.fd = signal_fd, .events = POLLIN}};
        int64_t left = guardian.heard_ms + HEARTBEAT_LIMIT_MS - clock_monotonic_ms();
        if (poll(watched, COUNT_OF(watched), left > 0 ? (int)left : 0) == 0)
            return true;
        if (watched[0].revents && !take_order(&guardian))
            return false;
        if (watched[1].revents && (process_asked_to_end(signal_fd) || !reap_keepers(&guardian)))
            return false;
    }
}

int guardian_run(void)
{
    if (getsid(0) != getpid())
        return complain("the guardian needs a session of its own");
    int signal_fd = process_supervise(GUARDIAN_NAME);
    if (signal_fd < 0)
        return EXIT_UNUSABLE;

    bool no_heartbeat = watch(signal_fd);
    descendants_kill(KILL_PATIENCE_MS);
    if (no_heartbeat)
        report_send(&(struct report){.type = REPORT_NO_HEARTBEAT, .ended_ms = clock_monotonic_ms()});
    shutdown(CHANNEL_FD, SHUT_RDWR);
    descendants_kill(KILL_FOR_EVER);
    return EXIT_DONE;
}
