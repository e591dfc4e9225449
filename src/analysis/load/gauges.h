/* Every series that tells a CPU clock, with the clock that it should hold and the CPUs that it drives. */
#pragma once

#include "analysis/readings.h"

enum gauge_kind { GAUGE_REQUESTED, GAUGE_MEASURED, GAUGE_TIMED };

struct gauge {
    int index; /* of its series */
    enum gauge_kind kind;
    bool ignored;             /* another says the same, or it is not this board's */
    bool drives_all;          /* there is one cluster, and this is its clock */
    double top_mhz, base_mhz; /* as the board declares them, or NAN */
    struct series_list loads; /* of its CPUs */

    double best_mhz, cold_mhz, previous_mhz;

    /* Of the latest sample. */
    double mhz, target_mhz;
    enum basis basis;

    struct pace {
        bool reached; /* its target, at any time */
        bool low;     /* in the latest sample, while busy */
        bool slowed;  /* and that has lasted */
        int64_t held_ms, low_ms, low_samples;
        double held_at_mhz; /* the target when `held_ms` began */
        double mean_mhz, lately_mhz, lowest_mhz, highest_mhz;
        double held_mhz; /* the mean of the samples that were not low */

        /* Low time that nothing explains, less what has been forgiven. */
        int64_t debt_ms, debt_samples, debt_since_ms;
        double debt_temp_c;
    } pace;
};

struct gauges {
    struct gauge *items;
    size_t count;
    bool stale;          /* the series or facts have changed since they were looked up */
    bool runs_under;     /* the chip's healthy clock may be under the advertised one */
    bool timed_are_ours; /* and not the host's, beside a sysroot */
    bool exist;          /* the board has a clock, whether or not it could be read */
};

void gauges_free(struct gauges *gauges);
void gauges_follow_series(struct gauges *gauges, const struct model *model);
void gauges_follow_fact(struct gauges *gauges, const struct fact *fact);

/* Sets each one's clock and target. */
void gauges_take(struct gauges *gauges, const struct model *model, const struct readings *readings);

/* The highest load of its CPUs, or NAN. */
double gauge_load_percent(const struct gauge *gauge, const struct model *model);

/* Its CPUs as a kernel list, or "" for all. */
const char *gauge_cpus(const struct gauge *gauge, const struct model *model);

/* The highest clock that the board names, or NAN. A Pi's firmware knows of an overclock that the kernel may
 * not. */
double board_top_mhz(const struct model *model);
