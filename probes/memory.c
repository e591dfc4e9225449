/* Memory and swap. The smallest whole probe: start a new one from it. */
#include <math.h>
#include <stdlib.h>

#include "probes/probes.h"
#include "probes/proc_text.h"

static void *open_memory(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    return kernel_file_open(settings->root, "/proc/meminfo");
}

static double mebibytes(const char *meminfo, const char *name)
{
    const char *field = proc_field(meminfo, name);
    return field && *field >= '0' && *field <= '9' ? (double)strtoull(field, NULL, 10) / 1024 : NAN;
}

static void sample_memory(void *state, struct stream *stream)
{
    const char *meminfo = kernel_file_text(state);
    double total = mebibytes(meminfo, "MemTotal"), available = mebibytes(meminfo, "MemAvailable");
    if (isnan(available)) /* before Linux 3.14 */
        available =
            mebibytes(meminfo, "MemFree") + mebibytes(meminfo, "Buffers") + mebibytes(meminfo, "Cached");
    double swap = mebibytes(meminfo, "SwapTotal");

    stream_put(stream, ROLE_MEMORY_USED, NULL, available <= total ? total - available : NAN);
    stream_put(stream, ROLE_MEMORY_TOTAL, NULL, total);
    stream_put(stream, ROLE_SWAP_USED, NULL, swap - mebibytes(meminfo, "SwapFree"));
    stream_put(stream, ROLE_SWAP_TOTAL, NULL, swap);
}

static void close_memory(void *state)
{
    kernel_file_close(state);
}

const struct probe memory_probe = {
    .name = "memory", .open = open_memory, .sample = sample_memory, .close = close_memory};
