/* Divides a run into stretches of idling and of one load, and hands each sample to the figures.
 *
 * Load events say exactly where. Without them, samples that speak against the current state are held back
 * until there are enough to change it, so that a change is dated at the first of them.
 */
#pragma once

#include "analysis/load/activity.h"
#include "analysis/load/figures.h"

enum { MAX_DOUBTS = 64 };

struct stretches {
    struct figures figures;
    struct activity activity;

    bool loaded;
    bool told; /* by load events */
    bool ours; /* and those are not an importer's inference */
    bool any_told, any_ours;
    bool idle_seen;
    bool first_unseen;    /* the start of the first load */
    double level_percent; /* of a judged load */

    struct point doubts[MAX_DOUBTS];
    size_t doubt_count;
    bool doubts_busy;
    bool judging;     /* nothing has said whether there is a load */
    enum answer busy; /* what the latest sample looks like */

    struct load_start {
        int64_t t_ms; /* TIME_UNKNOWN if the samples begin too late to show it */
        double temp_c;
    } start;
    int64_t first_ms, since_ms, ended_ms, last_ms;
    double last_temp_c;
    int64_t loaded_ms;
    char names[ID_SIZE];
};

void stretches_init(struct stretches *stretches);

/* After an event that started, changed or ended a load. */
void stretches_follow(struct stretches *stretches, const struct model *model, const struct event *event);

/* Sets `loaded` in the readings' moment. */
void stretches_judge(struct stretches *stretches, const struct model *model, struct readings *readings);

/* Then, once the flags and any sag are in the moment. */
void stretches_take(struct stretches *stretches, struct readings *readings);

/* Whether a load is on that the run is about. Once ours has run, other people's are left out. */
bool stretches_count_now(const struct stretches *stretches);

/* Whether a load is on, or ended so lately that a sample at that time may be the first to show its effect. */
bool stretches_on_lately(const struct stretches *stretches, int64_t t_ms);

/* The start of the load that was on at that time, or had only just ended. */
struct load_start stretches_start_before(const struct stretches *stretches, int64_t t_ms);

/* The load and the figures. The summary must hold the moment, the throttling and the coverage already. */
void stretches_summarise(const struct stretches *stretches, const struct readings *readings,
                         struct summary *summary);
