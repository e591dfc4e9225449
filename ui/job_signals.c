#include "ui/job_signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/thread.h"
#include "ui/dashboard.h"

static const int job_control[] = {SIGWINCH, SIGTSTP, SIGCONT}; /* in the order of enum job_signal */
static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
static const int deadly_by_default[] = {SIGUSR1, SIGUSR2,   SIGALRM, SIGXCPU, SIGXFSZ,
                                        SIGPIPE, SIGVTALRM, SIGPROF, SIGIO,   SIGPWR};

static struct sigaction earlier[NSIG];
static bool caught[NSIG];
static atomic_uint waiting;
static int wake = -1;

static void note(int number, siginfo_t *info, void *context)
{
    (void)info;
    (void)context;
    int saved_errno = errno;
    for (size_t i = 0; i < COUNT_OF(job_control); i++)
        if (job_control[i] == number)
            atomic_fetch_or(&waiting, 1U << i);
    wake_send(wake);
    errno = saved_errno;
}

/* The signal then goes where it would have: to a sanitizer, or to a core file. A fault repeats by itself. */
static void rescue(int number, siginfo_t *info, void *context)
{
    (void)context;
    dashboard_rescue_terminal();
    sigaction(number, &earlier[number], NULL);
    if (info->si_code <= 0 || (number != SIGSEGV && number != SIGBUS))
        raise(number);
}

static void catch_all(const int *numbers, size_t count, void (*handler)(int, siginfo_t *, void *),
                      bool only_default)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    for (const int *number = numbers; number < numbers + count; number++)
        if (sigaction(*number, NULL, &earlier[*number]) == 0 &&
            (!only_default || earlier[*number].sa_handler == SIG_DFL))
            caught[*number] = sigaction(*number, &action, NULL) == 0;
}

int job_signals_catch(void)
{
    wake = wake_open();
    catch_all(job_control, COUNT_OF(job_control), note, false);
    if (earlier[SIGTSTP].sa_handler == SIG_IGN)
        signal(SIGTSTP, SIG_IGN); /* there is no shell that could bring us back */
    catch_all(faults, COUNT_OF(faults), rescue, false);
    catch_all(deadly_by_default, COUNT_OF(deadly_by_default), rescue, true);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        catch_all(&number, 1, rescue, true);
    return wake;
}

void job_signals_release(void)
{
    for (int number = 0; number < NSIG; number++) {
        if (caught[number])
            sigaction(number, &earlier[number], NULL);
        caught[number] = false;
    }
    close(wake);
}

unsigned job_signals_take(void)
{
    wake_clear(wake);
    return atomic_exchange(&waiting, 0);
}

void job_signals_stop(void)
{
    struct sigaction ours, stop = {.sa_handler = SIG_DFL};
    sigaction(SIGTSTP, &stop, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
