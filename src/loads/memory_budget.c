#include "loads/memory_budget.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/host_file.h"
#include "base/text.h"

enum { MIB = 1 << 20 };

/* More would only take longer to touch: this is several times any board's caches. */
enum { MOST_WORKER_BYTES = 128 * MIB };

static const struct cgroup_version {
    const char *marker; /* what precedes our path in /proc/self/cgroup */
    const char *mount, *limits[2], *usage, *reclaimable;
} cgroup_versions[] = {
    {"0::", "", {"memory.max", "memory.high"}, "memory.current", "\ninactive_file "},
    {":memory:", "/memory", {"memory.limit_in_bytes"}, "memory.usage_in_bytes", "\ntotal_inactive_file "},
};

/* The number after `key` in a file, or `otherwise`. */
static int64_t read_number(const char *folder, const char *file, const char *key, int64_t otherwise)
{
    char text[8192];
    const char *at = host_file_read(text, sizeof text, "%s/%s", folder, file) ? strstr(text, key) : NULL;
    if (!at)
        return otherwise;
    at += strlen(key);
    at += strspn(at, " ");
    return isdigit((unsigned char)*at) ? strtoll(at, NULL, 10) : otherwise;
}

/* A line of /proc/meminfo in bytes; `otherwise` if it is missing, or more than any machine has. */
static int64_t read_meminfo(const char *root, const char *key, int64_t otherwise)
{
    int64_t kib = read_number(root, "proc/meminfo", key, -1);
    return kib >= 0 && kib <= INT64_MAX / 1024 ? kib * 1024 : otherwise;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t group_headroom(const struct cgroup_version *version, const char *folder)
{
    int64_t limit = INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(version->limits) && version->limits[i]; i++)
        limit = least(limit, read_number(folder, version->limits[i], "", INT64_MAX));
    int64_t usage = read_number(folder, version->usage, "", 0);
    usage -= least(usage, read_number(folder, "memory.stat", version->reclaimable, 0));
    return limit - least(limit, usage);
}

/* Our group's limit counts, and so does each ancestor's. */
static int64_t cgroup_headroom(const struct cgroup_version *version, const char *root)
{
    char groups[4096], folder[PATH_MAX];
    int64_t headroom = INT64_MAX;
    if (!host_file_read(groups, sizeof groups, "%s/proc/self/cgroup", root))
        return headroom;
    const char *path = strstr(groups, version->marker);
    if (!path)
        return headroom;
    path += strlen(version->marker);
    size_t top = strlen(text_format(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, version->mount));
    text_append(folder, sizeof folder, "%.*s/", (int)strcspn(path, "\n"), path);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        headroom = least(headroom, group_headroom(version, folder));
    }
    return headroom;
}

int64_t memory_available(const char *root)
{
    int64_t bytes = read_meminfo(root, "MemAvailable:", read_meminfo(root, "MemFree:", 0));
    for (size_t i = 0; i < COUNT_OF(cgroup_versions); i++)
        bytes = least(bytes, cgroup_headroom(&cgroup_versions[i], root));
    return bytes;
}

void memory_take_stock(struct job *job)
{
    /* If the board is this machine, its last sample may still count the memory of a load that has just ended.
     */
    int64_t total = read_meminfo("", "MemTotal:", 0);
    bool other_board = job->board_total_bytes && llabs(job->board_total_bytes - total) > MIB;
    job->available_bytes = least(memory_available(""), other_board ? job->board_free_bytes : INT64_MAX);
}

int64_t memory_share(int64_t available, int workers)
{
    /* "Available" counts the cache, and a kernel starts to swap well before that is all gone. */
    return least(available / 3 / workers, MOST_WORKER_BYTES);
}

int64_t memory_reserve(int64_t available)
{
    /* The fixed part is for the files of running programs; the other for page tables and the estimate's
     * error. */
    return least(64 * (int64_t)MIB, available / 4) + available / 32;
}

int memory_allot(struct memory_size size, int64_t available, int workers, int64_t *bytes, struct error *error)
{
    int64_t most = available - memory_reserve(available);
    int64_t wanted = size.bytes ? size.bytes : least((int64_t)((double)available * size.percent / 100), most);
    if (wanted > most)
        return fail(
            error, ENOMEM,
            "--memory asks for %lld MiB, but %lld MiB is available, of which a load may take %lld MiB",
            (long long)((wanted + MIB - 1) / MIB), (long long)(available / MIB), (long long)(most / MIB));
    *bytes = wanted / workers;
    if (*bytes < MIB)
        return fail(error, ENOMEM, "--memory comes to %lld KiB for each worker, which needs at least 1 MiB",
                    (long long)(*bytes / 1024));
    return 0;
}

void *memory_map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void memory_volunteer_for_oom(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    dprintf(fd, "1000");
    close(fd);
}
