/* When loads must be stopped for the board's sake. */
#pragma once

#include "model/stream.h"

enum { SENSOR_STALE_MS = 3000 };

struct cutoff {
    double asked_c; /* --max-temp, or NAN */
    double limit_c;
    bool insisted; /* --allow-dead-sensor */
    bool has_read; /* the SoC's sensor has answered at least once */
    bool armed;    /* there is one, and its silence counts */
    int64_t silent_since_ms;
    unsigned planned_revision;
    bool planned;
};

struct cutoff cutoff_new(double asked_c, bool insisted);

/* Follows the latest reading, and keeps the run.cutoff_* facts true. */
void cutoff_observe(struct cutoff *cutoff, struct stream *stream);

/* Whether the SoC's sensor is silent, but not yet for long enough to give it up. No load may start. */
bool cutoff_awaits_sensor(const struct cutoff *cutoff, const struct stream *stream);

/* The subject of the cut-off event if loads must not run now, with the reason in `why`; else NULL. */
const char *cutoff_due(const struct cutoff *cutoff, const struct stream *stream, char why[TEXT_SIZE]);
