#include "base/thread.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>

#include "base/clock.h"

enum { STACK_BYTES = 512 * 1024 };

int thread_try(pthread_t *thread, const char *name, void *(*run)(void *), void *context)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int code = pthread_create(thread, &attributes, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (!code)
        pthread_setname_np(*thread, name);
    return -code;
}

pthread_t thread_start(const char *name, void *(*run)(void *), void *context)
{
    pthread_t thread;
    int code = -thread_try(&thread, name, run, context);
    if (code)
        give_up("cannot start the %s thread: %s", name,
                code == EAGAIN ? "too many processes (see ulimit -u), or too little memory" : strerror(code));
    return thread;
}

bool thread_join_within(pthread_t thread, int64_t ms)
{
    int64_t until = clock_wall_ms() + ms;
    struct timespec deadline = {.tv_sec = (time_t)(until / 1000), .tv_nsec = (long)(until % 1000) * 1000000};
    if (pthread_timedjoin_np(thread, NULL, &deadline) == 0)
        return true;
    pthread_detach(thread);
    return false;
}

int wake_open(void)
{
    int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0)
        give_up("cannot create an eventfd: %s (see ulimit -n)", strerror(errno));
    return fd;
}

void wake_send(int fd)
{
    eventfd_write(fd, 1);
}

void wake_clear(int fd)
{
    eventfd_t count;
    eventfd_read(fd, &count);
}

bool wait_readable(int fd, int ms)
{
    struct pollfd watched = {.fd = fd, .events = POLLIN};
    return poll(&watched, 1, ms) > 0;
}
