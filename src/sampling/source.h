/* Where live readings come from: the probes (sampling/sampler.h) or the simulator. Called on the core thread.
 */
#pragma once

#include "model/stream.h"

/* Each call writes values, facts and events to the run's stream, always the same one. None takes a sample. */
struct source {
    /* Refreshes everything that is due at stream->now_ms. Waits for devices `patience_ms` at most, and only
     * briefly for one that is known to be slow; what comes later goes into a later call, or turns stale.
     * A first call with over a second of patience waits longer if the machine is merely slow. */
    void (*read)(struct source *self, struct stream *stream, int patience_ms);

    /* Called every 100 ms while a load runs. Refreshes soc.temp and the throttle series, and when a flag has
     * changed, the clock too. Waits for 30 ms at most. */
    void (*watch)(struct source *self, struct stream *stream);

    /* Does not wait for a device that hangs. */
    void (*close)(struct source *self);
};
