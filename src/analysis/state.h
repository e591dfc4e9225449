/* What an analysis holds. analysis.c keeps it up to date, and summarise.c reads it. */
#pragma once

#include "analysis/devices.h"
#include "analysis/ethernet.h"
#include "analysis/heat/fans.h"
#include "analysis/heat/forecast.h"
#include "analysis/load/coverage.h"
#include "analysis/load/steps.h"
#include "analysis/ranges.h"
#include "analysis/system.h"
#include "analysis/throttle/episodes.h"
#include "analysis/throttle/flags.h"
#include "analysis/throttle/sag.h"
#include "analysis/throttle/slowdown.h"

/* All that a new begin record starts afresh. */
struct run {
    struct readings readings;
    struct ranges ranges;
    struct flags flags;
    struct sag sag;
    struct slowdown slowdown;
    struct episodes episodes[CAUSE_COUNT];
    struct devices devices;
    struct system_watch system;
    struct ethernet ethernet;
    struct fans fans;
    struct steps steps;
    struct stretches stretches;
    struct coverage coverage;
    struct witnesses witnesses;
    struct effort effort;
    struct rivals rivals;
    struct speed speed;
    struct projection projection;
    int64_t held_down_ms; /* when heat last throttled the board, or TIME_UNKNOWN */

    struct incident incidents[INCIDENT_COUNT];
    int64_t dropped_samples;
    bool ever_flagged; /* for heat */
    bool interrupted, load_pending, throttled_under_load;
};

struct onset run_onset(const struct run *run, enum cause cause, int64_t t_ms, double temp_c);

struct analysis {
    struct sink downstream;
    struct model model;
    struct timeline timeline;
    struct run run;
};
