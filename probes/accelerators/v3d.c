/* The GPU of a Pi 4 or 5: its queues' running times from the kernel, and its clock from the firmware. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/accelerators/accelerator.h"
#include "probes/proc_text.h"
#include "probes/readings.h"

#define PLATFORM_DEVICES "/sys/bus/platform/devices"

enum { CLOCK_EVERY_MS = 1900 }; /* the firmware answers one caller at a time, and its flags come first */

/* Under a heading, each line reads "QUEUE TIMESTAMP JOBS RUNTIME". */
static double busiest_queue_percent(struct accelerator *self)
{
    const char *line = kernel_file_text(self->load_file);
    double busiest = NAN;
    for (size_t i = 0; line && i < MAX_V3D_QUEUES && (line = proc_next_line(line)); i++) {
        char *jobs, *runtime, *end;
        double stamp_ns = (double)strtoull(line + strcspn(line, " \t\n"), &jobs, 10);
        strtoull(jobs, &runtime, 10);
        double runtime_ns = (double)strtoull(runtime, &end, 10);
        if (end == runtime)
            return NAN;
        double *last_stamp = &self->v3d.stamps_ns[i], *last_runtime = &self->v3d.runtimes_ns[i];
        if (*last_stamp > 0 && stamp_ns > *last_stamp && runtime_ns >= *last_runtime)
            busiest = fmax(busiest, fmin(100 * (runtime_ns - *last_runtime) / (stamp_ns - *last_stamp), 100));
        *last_stamp = stamp_ns;
        *last_runtime = runtime_ns;
    }
    return busiest;
}

static void sample_v3d(struct accelerator *self, struct stream *stream)
{
    stream_set(stream, self->load, busiest_queue_percent(self));
    if (!self->v3d.mailbox)
        return;
    if (stream->now_ms >= self->v3d.clock_due_ms) {
        self->v3d.clock_due_ms = stream->now_ms + CLOCK_EVERY_MS;
        self->v3d.mhz = reading_divided(mailbox_number(self->v3d.mailbox, "measure_clock v3d", 0), 1000000);
    }
    stream_set_value(stream, self->clock, reading_within(self->v3d.mhz, 0, 20000));
}

static void add_v3d(struct accelerators *all, const char *name, struct stream *stream)
{
    struct accelerator *one = accelerator_add(all, ACCELERATOR_GPU, name);
    if (!one)
        return;
    one->sample = sample_v3d;
    one->load = stream_series(stream, one->info->load, one->instance, NULL);
    one->load_file = kernel_file_open(all->root, PLATFORM_DEVICES "/%s/gpu_stats", name);
    if (mailbox_exists(all->root)) {
        one->v3d.mailbox = mailbox_open(all->root);
        one->clock = stream_series(stream, one->info->clock, one->instance, NULL);
    }
}

void v3d_find(struct accelerators *all, struct stream *stream)
{
    struct names devices = sysroot_list(all->root, "", PLATFORM_DEVICES);
    for (size_t i = 0; i < devices.count; i++) {
        const char *name = devices.items[i];
        /* Raspberry Pi's device trees call it v3d, and mainline's gpu. */
        bool is_v3d =
            text_ends(name, ".v3d") ||
            (text_ends(name, ".gpu") && sysroot_exists(all->root, PLATFORM_DEVICES "/%s/gpu_stats", name));
        if (is_v3d && !accelerator_named(all, name))
            add_v3d(all, name, stream);
    }
    names_free(&devices);
}
