#include "engine/load_panel.h"

#include <errno.h>

#include "base/text.h"
#include "loads/kinds.h"

static struct load_slot *find(struct load_panel *panel, const char *name)
{
    for (size_t i = 0; i < panel->count; i++)
        if (text_is(panel->slots[i].spec.name, name))
            return &panel->slots[i];
    return NULL;
}

static void want(struct load_panel *panel, struct load_slot *slot)
{
    if (slot->wanted)
        return;
    slot->wanted = slot->waiting = true;
    panel->waiting_since_ms = panel->stream->now_ms;
    if (panel->refusal)
        load_panel_release(panel, panel->refusal);
    else
        stream_event(panel->stream, EVENT_LOAD_PENDING, slot->spec.name, 0, "starting %s", slot->spec.name);
}

static void unwant(struct load_panel *panel, struct load_slot *slot)
{
    bool running = slot->wanted && !slot->waiting;
    bool cancelled = slot->waiting && !slot->alive;
    slot->wanted = slot->waiting = false;
    if (running)
        panel->loader->stop(panel->loader, panel->stream, slot->spec.name);
    else if (cancelled)
        stream_event(panel->stream, EVENT_LOAD_STOP, slot->spec.name, 0, "%s was stopped before it began",
                     slot->spec.name);
}

void load_panel_toggle(struct load_panel *panel, const char *name)
{
    struct load_slot *slot = find(panel, name);
    if (slot)
        (slot->wanted ? unwant : want)(panel, slot);
}

void load_panel_want(struct load_panel *panel, const char *names)
{
    for (size_t i = OWN_SLOT + 1; i < panel->count; i++)
        if (load_listed(names, panel->slots[i].spec.name))
            want(panel, &panel->slots[i]);
}

void load_panel_want_own(struct load_panel *panel, const struct load_spec *spec)
{
    panel->slots[OWN_SLOT] = (struct load_slot){.spec = spec ? *spec : (struct load_spec){0}};
    if (spec)
        want(panel, &panel->slots[OWN_SLOT]);
}

void load_panel_stop_all(struct load_panel *panel)
{
    for (size_t i = 0; i < panel->count; i++)
        unwant(panel, &panel->slots[i]);
}

int load_panel_workers(const struct load_panel *panel)
{
    struct cpu_list cpus;
    return panel->workers ? panel->workers : load_cpus(&cpus, &panel->stream->model);
}

void load_panel_set_workers(struct load_panel *panel, int workers)
{
    if (workers < 1 || workers > MAX_CPUS)
        return;
    panel->workers = workers;
    for (size_t i = 0; i < panel->count; i++)
        if (panel->slots[i].wanted && !panel->slots[i].waiting)
            panel->loader->resize(panel->loader, panel->stream, panel->slots[i].spec.name, workers);
}

static bool can_start(const struct load_slot *slot)
{
    return slot->waiting && !slot->alive;
}

bool load_panel_waiting(const struct load_panel *panel)
{
    for (size_t i = 0; i < panel->count; i++)
        if (can_start(&panel->slots[i]))
            return true;
    return false;
}

bool load_panel_wanted(const struct load_panel *panel)
{
    for (size_t i = 0; i < panel->count; i++)
        if (panel->slots[i].wanted)
            return true;
    return false;
}

void load_panel_release(struct load_panel *panel, const char *refusal)
{
    for (size_t i = 0; i < panel->count; i++) {
        struct load_slot *slot = &panel->slots[i];
        if (!can_start(slot))
            continue;
        slot->waiting = false;
        slot->alive = true;
        struct load_spec spec = slot->spec;
        spec.workers = panel->workers;
        if (!memory_size_given(spec.memory))
            spec.memory.percent = panel->memory_percent;
        if (refusal)
            stream_event(panel->stream, EVENT_LOAD_REFUSED, slot->spec.name, 0, "%s was not started: %s",
                         slot->spec.name, refusal);
        else
            panel->loader->start(panel->loader, panel->stream, &spec);
    }
}

void load_panel_observe(struct load_panel *panel, const struct event *event)
{
    if (event->kind != EVENT_LOAD_STOP && event->kind != EVENT_LOAD_FAILED &&
        event->kind != EVENT_LOAD_REFUSED)
        return;
    if (event->kind == EVENT_LOAD_REFUSED && !panel->refused.text[0])
        fail(&panel->refused, ECHILD, "%s", event->text);
    struct load_slot *slot = find(panel, event->subject);
    if (slot) {
        slot->alive = false;
        slot->wanted = slot->waiting;
    }
    if (!load_panel_wanted(panel))
        panel->workers = panel->usual_workers;
}
