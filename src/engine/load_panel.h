/* The loads that a run may start, and which of them are wanted. On the core thread.
 *
 * A wanted load waits until its load-pending event is on the disk: the start is when a weak supply fails.
 */
#pragma once

#include "loads/loader.h"

/* A step's own load comes first, and so hides a listed load of the same name. */
enum { OWN_SLOT, MAX_LOAD_SLOTS = LOAD_KIND_COUNT + MAX_LOADS };

struct load_slot {
    struct load_spec spec;
    bool waiting; /* wanted, and not yet handed to the loader */
    bool wanted;
    bool alive; /* from start() until its last event */
};

struct load_panel {
    struct loader *loader;
    struct stream *stream;
    const char *refusal; /* why no load may run, or NULL */
    struct load_slot slots[MAX_LOAD_SLOTS];
    size_t count;
    int usual_workers, workers; /* 0 for one on each CPU */
    double memory_percent;      /* for a memory load that starts from now on with no size of its own; or 0 */
    int64_t waiting_since_ms;
    struct error refused; /* the first load that could not start */
};

void load_panel_toggle(struct load_panel *panel, const char *name);
void load_panel_want(struct load_panel *panel, const char *names); /* "burn,disk", or NULL */

/* Replaces the own load, which must have ended. `spec` may be NULL. */
void load_panel_want_own(struct load_panel *panel, const struct load_spec *spec);
void load_panel_stop_all(struct load_panel *panel);

int load_panel_workers(const struct load_panel *panel);
void load_panel_set_workers(struct load_panel *panel, int workers);

bool load_panel_waiting(const struct load_panel *panel);
bool load_panel_wanted(const struct load_panel *panel);

/* Starts the waiting loads, or with a reason refuses them. */
void load_panel_release(struct load_panel *panel, const char *refusal);

/* To be told every event of the stream. */
void load_panel_observe(struct load_panel *panel, const struct event *event);
