#include "loads/process.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/signals.h"
#include "base/text.h"

static void close_from(int first)
{
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    /* Before Linux 5.9. A container's limit can be a billion, far above any descriptor in use. */
    enum { HIGHEST_TRIED = 65536 };
    long limit = sysconf(_SC_OPEN_MAX);
    for (int fd = first; fd < limit && fd < HIGHEST_TRIED; fd++)
        close(fd);
}

void process_keep_fds(const int *fds, int count)
{
    int null = open("/dev/null", O_RDWR), copies[MAX_KEPT_FDS];
    for (int i = 0; i < count; i++)
        copies[i] = fcntl(fds[i] < 0 ? null : fds[i], F_DUPFD, count);
    for (int i = 0; i < count; i++)
        dup3(copies[i], i, i > STDERR_FILENO ? O_CLOEXEC : 0);
    close_from(count);
}

void process_reset_signals(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

int process_supervise(const char *name)
{
    prctl(PR_SET_NAME, name);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL); /* inherited as ignored, it would lose exit statuses */

    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool process_asked_to_end(int signal_fd)
{
    bool asked = false;
    for (int number; (number = signals_take(signal_fd));)
        asked |= number != SIGCHLD;
    return asked;
}

int process_describe_exit(char *out, size_t size, int wait_status)
{
    if (WIFEXITED(wait_status)) {
        text_format(out, size, "exit status %d", WEXITSTATUS(wait_status));
        return WEXITSTATUS(wait_status);
    }
    text_format(out, size, "killed by signal %d (%s)", WTERMSIG(wait_status),
                strsignal(WTERMSIG(wait_status)));
    return 128 + WTERMSIG(wait_status);
}
