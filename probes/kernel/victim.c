#include "probes/kernel/victim.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/host_file.h"
#include "base/text.h"

static long number_after(const char *text, const char *words)
{
    const char *at = strstr(text, words);
    return at ? strtol(at + strlen(words), NULL, 10) : 0;
}

/* The kernel names the nearest group that has the memory controller, which may be above ours. A load can
 * also make groups below. */
static bool groups_are_related(const char *group, size_t length)
{
    char ours[2048];
    if (!host_file_read(ours, sizeof ours, "/proc/self/cgroup"))
        return true;
    const char *path = strstr(ours, ":memory:/");
    if (!path && !(path = strstr(ours, "0::/")))
        return true;
    path = strchr(path, '/');
    size_t our_length = strcspn(path, "\n"), shared = length < our_length ? length : our_length;
    const char *longer = length < our_length ? path : group;
    return strncmp(path, group, shared) == 0 &&
           (length == our_length || shared == 1 || longer[shared] == '/');
}

/* "oom-kill:constraint=...,task_memcg=/user.slice,task=yes,pid=812,uid=0" */
void victim_follow(struct victim *victim, const char *text)
{
    static const char field[] = "task_memcg=";
    const char *group = text_starts(text, "oom-kill:") ? strstr(text, field) : NULL;
    if (!group)
        return;
    group += strlen(field);
    victim->stranger = groups_are_related(group, strcspn(group, ",")) ? 0 : number_after(group, ",pid=");
}

/* Ids are handed out in turn, and start again at the bottom. /proc/loadavg ends with the latest. */
static bool is_younger_than_us(long pid)
{
    char loadavg[128];
    const char *last =
        host_file_read(loadavg, sizeof loadavg, "/proc/loadavg") ? strrchr(loadavg, ' ') : NULL;
    long self = getpid(), latest = last ? strtol(last, NULL, 10) : 0;
    return latest >= self ? pid > self && pid <= latest : pid > self || pid <= latest;
}

bool victim_is_ours(const struct victim *victim, const char *text)
{
    long pid = number_after(text, "Killed process ");
    return pid > 0 && pid != victim->stranger && is_younger_than_us(pid);
}
