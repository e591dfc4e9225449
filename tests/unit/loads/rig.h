/* A launcher, driven as the core thread drives it, with its events kept for the test to read. */
#pragma once

#include <stdlib.h>

#include "unit.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/thread.h"
#include "loads/kinds.h"
#include "loads/launcher.h"

struct rig {
    struct loader *loader;
    struct stream stream;
    struct buffer events; /* a line each: kind, subject, value and text */
};

static inline void keep_event(void *context, const struct record *record)
{
    const struct event *event = &record->event;
    if (record->type == RECORD_EVENT)
        buffer_format(context, "%s %s %d: %s\n", event_infos[event->kind].name, event->subject,
                      (int)event->value, event->text);
}

static inline int rig_open(void **state)
{
    struct rig *rig = must_alloc(1, sizeof *rig);
    rig->loader = launcher_open();
    buffer_text(&rig->events, "\n");
    stream_init(&rig->stream, (struct sink){keep_event, &rig->events});
    *state = rig;
    return 0;
}

static inline int rig_close(void **state)
{
    struct rig *rig = *state;
    rig->loader->close(rig->loader);
    stream_free(&rig->stream);
    buffer_free(&rig->events);
    free(rig);
    return 0;
}

static inline void rig_turn(struct rig *rig)
{
    wait_readable(rig->loader->fd(rig->loader), 10);
    rig->loader->heartbeat(rig->loader);
    rig->loader->dispatch(rig->loader, &rig->stream);
    rig->loader->publish(rig->loader, &rig->stream);
}

#define rig_until(rig, condition) \
    for (int64_t give_up_ms = clock_monotonic_ms() + 30000; !(condition); rig_turn(rig)) \
        if (clock_monotonic_ms() > give_up_ms) \
    check_contains((rig)->events.data, #condition, __FILE__, __LINE__)

#define rig_expect(rig, text) rig_until(rig, strstr((rig)->events.data, text))
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

static inline void rig_start(struct rig *rig, struct load_spec spec)
{
    rig->loader->start(rig->loader, &rig->stream, &spec);
}
