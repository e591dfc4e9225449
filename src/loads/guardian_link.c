#include "loads/guardian_link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "loads/guardian.h"
#include "loads/process.h"

enum { CLOSE_PATIENCE_MS = 1000 };

static _Noreturn void become_guardian(int channel)
{
    setsid();
    process_keep_fds((int[]){-1, -1, -1, channel}, CHANNEL_FD + 1);
    fcntl(CHANNEL_FD, F_SETFD, 0);
    /* A fresh image sheds the locks and memory of our other threads. */
    execv("/proc/self/exe", (char *[]){GUARDIAN_NAME, NULL});
    /* An emulator cannot exec its guest. The C library leaves what the guardian uses fit for a child. */
    _exit(guardian_run());
}

int guardian_link_open(struct guardian_link *link)
{
    if (link->fd >= 0)
        return 0;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -errno;

    /* posix_spawn() would hold the core thread until the exec has read its files. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = fork();
    if (pid == 0)
        become_guardian(ends[1]);
    int code = pid < 0 ? -errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    close(ends[1]);
    if (code) {
        close(ends[0]);
        return code;
    }
    link->fd = ends[0];
    link->pid = pid;
    return 0;
}

/* In case somebody has stopped it. Only a child that is not yet reaped is sure to own its id. */
static void rouse(pid_t pid)
{
    siginfo_t info;
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0)
        kill(pid, SIGCONT);
}

void guardian_link_order(struct guardian_link *link, struct order order)
{
    int code = order_send(link->fd, order, NULL);
    if (code && code != -EPIPE && code != -ECONNRESET)
        shutdown(link->fd, SHUT_RDWR);
    if (order.type != ORDER_HEARTBEAT)
        rouse(link->pid);
}

void guardian_link_dismiss(struct guardian_link *link)
{
    if (link->fd < 0)
        return;
    close(link->fd);
    link->fd = -1;
    rouse(link->pid);
    link->dismissed = must_resize(link->dismissed, link->dismissed_count + 1, sizeof *link->dismissed);
    link->dismissed[link->dismissed_count++] = link->pid;
}

void guardian_link_reap(struct guardian_link *link)
{
    for (size_t i = link->dismissed_count; i-- > 0;)
        if (waitpid(link->dismissed[i], NULL, WNOHANG) != 0)
            link->dismissed[i] = link->dismissed[--link->dismissed_count];
}

void guardian_link_close(struct guardian_link *link)
{
    guardian_link_dismiss(link);
    int64_t deadline = clock_monotonic_ms() + CLOSE_PATIENCE_MS;
    guardian_link_reap(link);
    while (link->dismissed_count && clock_monotonic_ms() < deadline) {
        poll(NULL, 0, 2);
        guardian_link_reap(link);
    }
    free(link->dismissed);
}
