/* A probe reads one kind of device into a stream of its own. It knows the model, and nothing above it. */
#pragma once

#include <strings.h>

#include "model/process_list.h"
#include "model/stream.h"
#include "probes/command_meter.h"
#include "probes/device_class.h"

/* The probe.problem that the sampler says for a probe whose first answer is overdue. */
#define PROBE_IS_SILENT "no answer yet: the device hangs, or is very slow"

struct probe_settings {
    struct sysroot *root;
    const char *meter;              /* the power sensor at the board's input, or NULL */
    const struct device *device;    /* set by the sampler for a probe of a class; it lasts until close() */
    const char *soc_sensor;         /* the temperature sensor that the user named, or NULL */
    struct process_list *processes; /* filled while it is wanted; or NULL. It lasts as long as the root */
    int meter_fds[METER_KINDS];     /* where the meters' commands are heard, or 0 */
};

static inline bool probe_is_soc_sensor(const struct probe_settings *settings, const char *name)
{
    return settings->soc_sensor && strcasecmp(settings->soc_sensor, name) == 0;
}

/* The hooks of one probe never run at the same time, though not always on the same thread.
 * Facts and events are passed on as they are said. stream->now_ms is the monotonic time of the call, and
 * so of its events; one whose time is known better goes through stream_pass_event().
 * Headline series and facts, such as soc.temp, are only offers: see sampling/headline.h.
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

    /* Optional. The probe is then opened once for each device of the class that it wants, as they appear,
     * so that a device that hangs costs only its own values. No wants() means all. */
    const struct device_class *device_class;
    bool (*wants)(const struct device *device);
};
