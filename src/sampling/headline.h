/* The series and facts that several probes can give. Each only offers them; this picks for the run. */
#pragma once

#include "sampling/soc_sensor.h"

/* Zero-initialise it but for `meter` and `sensor.wanted`. */
struct headline {
    const char *meter; /* the sensor that the user named, or NULL */
    struct soc_sensor sensor;
    const char *timed_by; /* "burn" or "timed", once a timing has stood in for the clock */
    uint32_t described;   /* a digest of all that the facts were last made from */
};

/* Whether a probe's series or fact is an offer, as opposed to going straight to the run. */
bool headline_picks(const struct record *record);

/* Declares the series that every run has, so that they come first. */
void headline_begin(struct stream *run);

/* `settled` says that no probe is still looking for its devices, so that what is not offered is missing. */
void headline_update(struct headline *headline, struct offers offers, bool settled, struct stream *run);

/* Whether safety or the throttle flags depend on the offer. */
bool headline_watches(const struct headline *headline, const struct model *offer);
