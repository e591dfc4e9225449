#include "loads/descendants.h"

#include <ctype.h>
#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/host_file.h"

struct process {
    pid_t pid, parent, group;
    unsigned long long born; /* in ticks since boot: tells a process from a later one with its id */
    int64_t cpu_ticks;       /* its own, and those of the children that it has reaped */
};

static bool read_process(struct process *process, pid_t pid)
{
    enum {
        PARENT = 4,
        GROUP = 5,
        FIRST_CPU_TIME = 14,
        LAST_CPU_TIME = 17,
        START_TIME = 22
    }; /* fields, as proc(5) numbers them */
    char stat[1024];
    if (!host_file_read(stat, sizeof stat, "/proc/%d/stat", (int)pid))
        return false;
    *process = (struct process){.pid = pid};
    const char *at = strrchr(stat, ')'); /* the name, field 2, may hold anything */
    for (int field = 3; at && (at = strchr(at + 1, ' ')); field++) {
        if (field == PARENT)
            process->parent = (pid_t)strtol(at, NULL, 10);
        if (field == GROUP)
            process->group = (pid_t)strtol(at, NULL, 10);
        if (field >= FIRST_CPU_TIME && field <= LAST_CPU_TIME)
            process->cpu_ticks += strtoll(at, NULL, 10);
        if (field == START_TIME) {
            process->born = strtoull(at, NULL, 10);
            return true;
        }
    }
    return false;
}

/* The /proc of another PID namespace would name the wrong processes. */
static bool proc_is_ours(void)
{
    char self[32] = "";
    return readlink("/proc/self", self, sizeof self - 1) > 0 && strtol(self, NULL, 10) == getpid();
}

/* Lists every process, as an array in `list`. Many kernels lack /proc/PID/task/TID/children. */
static void list_processes(struct buffer *list)
{
    DIR *proc = proc_is_ours() ? opendir("/proc") : NULL;
    if (!proc)
        return;
    for (const struct dirent *entry; (entry = readdir(proc));) {
        struct process process;
        if (isdigit((unsigned char)entry->d_name[0]) &&
            read_process(&process, (pid_t)strtol(entry->d_name, NULL, 10)))
            buffer_add(list, &process, sizeof process);
    }
    closedir(proc);
}

/* Moves our descendants to the front, parents first, and returns their number. */
static size_t gather_descendants(struct process *all, size_t count)
{
    struct process parent = {.pid = getpid()};
    size_t found = 0;
    for (size_t next = 0;; parent = all[next++]) {
        for (size_t i = found; i < count; i++) {
            if (all[i].parent == parent.pid && all[i].born >= parent.born) {
                struct process child = all[i];
                all[i] = all[found];
                all[found++] = child;
            }
        }
        if (next == found)
            return found;
    }
}

/* Returns their number, and an array for the caller to free. */
static size_t list_descendants(struct process **all)
{
    struct buffer list = {0};
    list_processes(&list);
    *all = (struct process *)list.data;
    return *all ? gather_descendants(*all, list.length / sizeof **all) : 0;
}

/* Of the living and the reaped. */
static int64_t cpu_ms_used(void)
{
    struct tms reaped;
    times(&reaped);
    int64_t ticks = (int64_t)reaped.tms_cutime + reaped.tms_cstime;
    struct process *all;
    size_t count = list_descendants(&all);
    for (size_t i = 0; i < count; i++)
        ticks += all[i].cpu_ticks;
    free(all);
    return ticks * 1000 / sysconf(_SC_CLK_TCK);
}

void descendants_signal(int number)
{
    struct process *all;
    size_t count = list_descendants(&all);
    for (size_t i = 0; i < count; i++) {
        struct process now;
        if (!read_process(&now, all[i].pid) || now.born != all[i].born)
            continue;
        /* Killing the group too catches what forks and exits faster than we can list it. */
        if (number == SIGKILL && now.group > 1 && now.group != getpgrp())
            kill(-now.group, number);
        kill(now.pid, number);
    }
    free(all);
}

/* Returns whether none is left. */
static bool reap_for(int ms)
{
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    for (int64_t deadline = clock_monotonic_ms() + ms;;) {
        pid_t reaped = waitpid(-1, NULL, WNOHANG);
        if (reaped < 0)
            return true;
        int64_t left = deadline - clock_monotonic_ms();
        if (reaped == 0 && left <= 0)
            return false;
        if (reaped == 0)
            sigtimedwait(&child, NULL,
                         &(struct timespec){.tv_sec = (time_t)(left / 1000),
                                            .tv_nsec = (long)(left % 1000) * 1000000});
    }
}

void descendants_ask_to_end(int ms, int cpu_ms)
{
    enum { LOOK_EVERY_MS = 25 };
    if (reap_for(0))
        return;
    int64_t deadline = clock_monotonic_ms() + ms;
    descendants_signal(SIGTERM);
    int64_t most_cpu_ms = cpu_ms_used() + cpu_ms;
    while (!reap_for(LOOK_EVERY_MS))
        if (clock_monotonic_ms() >= deadline || cpu_ms_used() >= most_cpu_ms)
            return;
}

bool descendants_kill(int ms)
{
    enum { FIRST_PAUSE_MS = 5, LONGEST_PAUSE_MS = 1000 };
    int64_t began = clock_monotonic_ms();
    for (int pause_ms = 0; !reap_for(pause_ms);) {
        int64_t spent = clock_monotonic_ms() - began;
        if (pause_ms && ms != KILL_FOR_EVER && spent >= ms)
            return false;
        descendants_signal(SIGKILL);
        pause_ms = FIRST_PAUSE_MS + (spent / 4 < LONGEST_PAUSE_MS ? (int)(spent / 4) : LONGEST_PAUSE_MS);
    }
    return true;
}
