/* How fast pages move to and from swap. /proc/vmstat is long, so it is read seldom while nothing moves. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probes/system/system.h"

enum { LEAST_SPAN_MS = 100, CALM_SPAN_MS = 4500, DIRECTIONS = 2 };

static const struct {
    enum role role;
    const char *counter;
} directions[DIRECTIONS] = {{ROLE_SWAP_IN, "\npswpin "}, {ROLE_SWAP_OUT, "\npswpout "}};

struct swap {
    struct kernel_file *vmstat;
    int64_t read_ms;
    double pages[DIRECTIONS], mbps[DIRECTIONS];
};

static double count_of(const char *vmstat, const char *counter)
{
    const char *line = vmstat ? strstr(vmstat, counter) : NULL;
    return line ? (double)strtoull(line + strlen(counter), NULL, 10) : NAN;
}

static void *open_swap(const struct probe_settings *settings, struct stream *stream)
{
    if (!sysroot_exists(settings->root, "/proc/vmstat"))
        return NULL;
    struct swap *swap = must_alloc(1, sizeof *swap);
    *swap = (struct swap){kernel_file_open(settings->root, "/proc/vmstat"),
                          stream->now_ms - CALM_SPAN_MS,
                          {NAN, NAN},
                          {NAN, NAN}};
    return swap;
}

static void sample_swap(void *state, struct stream *stream)
{
    struct swap *swap = state;
    int64_t span_ms = stream->now_ms - swap->read_ms;
    bool calm = swap->mbps[0] == 0 && swap->mbps[1] == 0;
    if (span_ms >= (calm ? CALM_SPAN_MS : LEAST_SPAN_MS)) {
        const char *vmstat = kernel_file_text(swap->vmstat);
        swap->read_ms = stream->now_ms;
        for (int i = 0; i < DIRECTIONS; i++) {
            double pages = count_of(vmstat, directions[i].counter), moved = pages - swap->pages[i];
            swap->mbps[i] = moved >= 0 ? moved * (double)sysconf(_SC_PAGESIZE) / 1000 / (double)span_ms : NAN;
            swap->pages[i] = pages;
        }
    }
    for (int i = 0; i < DIRECTIONS; i++)
        stream_put(stream, directions[i].role, NULL, swap->mbps[i]);
}

static void close_swap(void *state)
{
    struct swap *swap = state;
    kernel_file_close(swap->vmstat);
    free(swap);
}

const struct probe swap_probe = {
    .name = "swap", .open = open_swap, .sample = sample_swap, .close = close_swap};
