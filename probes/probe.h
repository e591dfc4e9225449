/* A probe reads one kind of device into a stream of its own. It knows the model, and nothing above it. */
#pragma once

#include "model/stream.h"
#include "probes/sysroot.h"

struct probe_settings {
    struct sysroot *root;
    const char *meter; /* the power sensor at the board's input, or NULL */
};

/* The hooks of one probe never run at the same time, though not always on the same thread.
 * Facts and events are passed on as they are said. stream->now_ms is the time of the call.
 */
struct probe {
    const char *name; /* also the instance of its probe.problem fact */

    /* Finds the devices. Returns the probe's state, or NULL if there will never be anything to sample. */
    void *(*open)(const struct probe_settings *settings, struct stream *stream);

    /* Every value is absent on entry: the probe earns each one again. Called straight after open(), too. */
    void (*sample)(void *state, struct stream *stream);

    /* Optional, ten times a second under load: refreshes only what safety and the throttle flags need. */
    void (*watch)(void *state, struct stream *stream);

    void (*close)(void *state);

    int period_ms;  /* the least time between samples, whose values hold meanwhile; 0 for every tick */
    bool may_block; /* its device can take seconds even when healthy */
};
