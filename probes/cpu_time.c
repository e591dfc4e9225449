#include "probes/cpu_time.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

enum { FRESH_MS = 5 }; /* half of the kernel's unit */

static struct {
    pthread_mutex_t lock;
    struct cpu_time time;
    int64_t read_ms;
} latest = {PTHREAD_MUTEX_INITIALIZER, .read_ms = TIME_UNKNOWN};

struct cpu_time cpu_time_parse(const char *stat)
{
    enum { PROGRAM_COLUMNS = 3, COLUMNS = 8 }; /* user, nice and system come first */
    if (!stat || !text_starts(stat, "cpu "))
        return (struct cpu_time){NAN, NAN};
    struct cpu_time time = {0, 0};
    double tick_s = 1 / (double)sysconf(_SC_CLK_TCK);
    stat += strlen("cpu");
    for (int column = 0; column < COLUMNS; column++) {
        char *end;
        time.all_s += (double)strtoull(stat, &end, 10) * tick_s;
        stat = end;
        if (column < PROGRAM_COLUMNS)
            time.programs_s = time.all_s;
    }
    return time;
}

void cpu_time_share(const struct sysroot *root, const char *stat, int64_t now_ms)
{
    if (!sysroot_is_host(root))
        return;
    struct cpu_time time = cpu_time_parse(stat);
    pthread_mutex_lock(&latest.lock);
    latest.time = time;
    latest.read_ms = now_ms;
    pthread_mutex_unlock(&latest.lock);
}

bool cpu_time_shared(const struct sysroot *root, int64_t now_ms, struct cpu_time *time)
{
    pthread_mutex_lock(&latest.lock);
    bool fresh = sysroot_is_host(root) && latest.read_ms >= now_ms - FRESH_MS;
    if (fresh)
        *time = latest.time;
    pthread_mutex_unlock(&latest.lock);
    return fresh;
}
