#include "probes/accelerators/accelerator.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/probes.h"
#include "probes/readings.h"

enum { MAX_ACCELERATORS = 32, SEARCH_EVERY_MS = 60000, EVENT_EVERY_MS = 60000 };

struct accelerator *accelerator_named(const struct accelerators *all, const char *name)
{
    struct accelerator *one = all->first;
    while (one && strncmp(one->name, name, sizeof one->name - 1) != 0)
        one = one->next;
    return one;
}

struct accelerator *accelerator_add(struct accelerators *all, enum accelerator_kind kind, const char *name)
{
    bool named = kind == ACCELERATOR_OTHER;
    struct accelerator **end = &all->first;
    for (size_t count = 1; *end; end = &(*end)->next) {
        named |= (*end)->info == &accelerator_infos[kind];
        if (++count > MAX_ACCELERATORS)
            return NULL;
    }
    struct accelerator *one = *end = must_alloc(1, sizeof *one);
    one->info = &accelerator_infos[kind];
    text_copy(one->name, sizeof one->name, name);
    one->instance = named ? one->name : NULL;
    one->load = one->clock = one->cooling = -1;
    one->sample = accelerator_read_files;
    one->percent = accelerator_percent;
    return one;
}

value_t accelerator_percent(const char *text)
{
    return isdigit((unsigned char)text[0]) ? strtoll(text, NULL, 10) : VALUE_ABSENT;
}

void accelerator_read_files(struct accelerator *self, struct stream *stream)
{
    if (self->clock_file)
        stream_set_value(
            stream, self->clock,
            reading_within(reading_divided(kernel_file_number(self->clock_file), 1000000), 0, 100000));
    if (!self->load_file)
        return;
    const char *text = kernel_file_text(self->load_file);
    stream_set_value(stream, self->load,
                     text              ? reading_within(self->percent(text), 0, 100)
                     : errno == EACCES ? VALUE_DENIED
                                       : VALUE_ABSENT);
}

/* Its type is "devfreq-" and the device's name. Older kernels only number them, so those stand alone. */
static void find_cooling(struct accelerators *all, struct stream *stream)
{
    struct names devices = sysroot_list(all->root, cooling_class.prefix, "%s", cooling_class.folder);
    for (size_t i = 0; i < devices.count; i++) {
        char type[2 * CHIP_NAME_SIZE];
        sysroot_text(all->root, type, sizeof type, "%s/%s/type", cooling_class.folder, devices.items[i]);
        const char *name = text_starts(type, "devfreq-") ? type + strlen("devfreq-") : type;
        if (name == type && !text_starts(type, "thermal-devfreq-"))
            continue;
        struct accelerator *one = accelerator_named(all, name);
        if (!one)
            one = accelerator_add(all, ACCELERATOR_OTHER, name);
        if (!one || one->cooling_file)
            continue;
        one->cooling_file =
            kernel_file_open(all->root, "%s/%s/cur_state", cooling_class.folder, devices.items[i]);
        one->cooling = stream_series(stream, one->info->cooling, one->instance, NULL);
    }
    names_free(&devices);
}

void accelerator_follow_heat(struct accelerator *one, value_t step, struct stream *stream)
{
    if (!one->read_before) { /* the first reading comes before the run, which would miss its event */
        one->read_before = true;
        return;
    }
    if (step > 0 && !one->throttled && stream->now_ms >= one->quiet_until_ms) {
        stream_event(stream, EVENT_ACCELERATOR_THROTTLED, one->name, step, "heat slowed the %s",
                     one->instance ? one->name : one->info->label);
        one->quiet_until_ms = stream->now_ms + EVENT_EVERY_MS;
    }
    one->throttled = step > 0;
}

static void read_cooling(struct accelerator *one, struct stream *stream)
{
    value_t step = reading_within(kernel_file_number(one->cooling_file), 0, INT32_MAX);
    stream_set_value(stream, one->cooling, step);
    accelerator_follow_heat(one, step, stream);
}

static void *open_accelerators(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct accelerators *all = must_alloc(1, sizeof *all);
    all->root = settings->root;
    return all;
}

static void sample_accelerators(void *state, struct stream *stream)
{
    struct accelerators *all = state;
    if (stream->now_ms >= all->search_due_ms) { /* a driver may be loaded after a service has started */
        all->search_due_ms = stream->now_ms + SEARCH_EVERY_MS;
        v3d_find(all, stream);
        devfreq_find(all, stream);
        amdgpu_find(all, stream);
        if (all->first)
            find_cooling(all, stream);
    }
    for (struct accelerator *one = all->first; one; one = one->next) {
        one->sample(one, stream);
        if (one->cooling_file)
            read_cooling(one, stream);
    }
}

static void close_accelerators(void *state)
{
    struct accelerators *all = state;
    for (struct accelerator *one; (one = all->first); free(one)) {
        all->first = one->next;
        kernel_file_close(one->load_file);
        kernel_file_close(one->clock_file);
        kernel_file_close(one->power_file);
        kernel_file_close(one->cooling_file);
        if (one->v3d.mailbox)
            mailbox_close(one->v3d.mailbox);
    }
    free(all);
}

const struct probe accelerator_probe = {.name = "accelerators",
                                        .open = open_accelerators,
                                        .sample = sample_accelerators,
                                        .close = close_accelerators};
