/* The machine's CPU time, from the first line of /proc/stat. To write that file the kernel adds up every
 * interrupt on every CPU, so the probe that reads it in each tick passes the line on. Safe from any thread.
 */
#pragma once

#include "probes/sysroot.h"

/* Seconds since boot, or NAN. */
struct cpu_time {
    double programs_s; /* in processes and kernel threads */
    double all_s;      /* in anything, or idle */
};

/* `stat` may be NULL. */
struct cpu_time cpu_time_parse(const char *stat);

/* Only this machine's is kept. `now_ms` is monotonic. */
void cpu_time_share(const struct sysroot *root, const char *stat, int64_t now_ms);

/* False unless one was shared in the last few milliseconds. */
bool cpu_time_shared(const struct sysroot *root, int64_t now_ms, struct cpu_time *time);
