/* GPUs, NPUs, memory controllers and other devices with a clock of their own. accelerator.c names and samples
 * them; each driver's file finds its own, and says how they are read. */
#pragma once

#include "model/accelerators.h"
#include "probes/mailbox.h"
#include "probes/probe.h"

enum { MAX_V3D_QUEUES = 8 };

struct accelerator {
    struct accelerator *next;
    const struct accelerator_info *info;
    char name[CHIP_NAME_SIZE]; /* the kernel's */
    const char *instance;      /* NULL, or the name */
    int load, clock, cooling;  /* series, or -1 */

    /* What the driver sets. The files are closed for it. */
    void (*sample)(struct accelerator *self, struct stream *stream);
    struct kernel_file *load_file, *clock_file, *power_file;
    value_t (*percent)(const char *text); /* from the text of load_file */

    struct kernel_file *cooling_file;
    int64_t quiet_until_ms; /* no event of throttling before then */
    bool throttled, read_before;

    struct {
        struct mailbox *mailbox;
        int64_t clock_due_ms;
        value_t mhz;
        double stamps_ns[MAX_V3D_QUEUES], runtimes_ns[MAX_V3D_QUEUES];
    } v3d;

    struct {
        struct sysroot *root;
        bool has_metrics;
        int heat, power;       /* series */
        value_t hotspot_limit; /* millidegrees */
    } amdgpu;
};

struct accelerators {
    struct sysroot *root;
    struct accelerator *first;
    int64_t search_due_ms;
};

/* NULL if there is none of that name. */
struct accelerator *accelerator_named(const struct accelerators *all, const char *name);

/* NULL if there are too many. */
struct accelerator *accelerator_add(struct accelerators *all, enum accelerator_kind kind, const char *name);

/* Sets the series from a clock_file in hertz and from load_file, where there are such. */
void accelerator_read_files(struct accelerator *self, struct stream *stream);

/* Makes an event when heat begins to slow it. `step` is above 0 while it does. */
void accelerator_follow_heat(struct accelerator *one, value_t step, struct stream *stream);

/* For a text that starts with the percentage. */
value_t accelerator_percent(const char *text);

/* Each adds those that are new. */
void v3d_find(struct accelerators *all, struct stream *stream);
void devfreq_find(struct accelerators *all, struct stream *stream);
void amdgpu_find(struct accelerators *all, struct stream *stream);
