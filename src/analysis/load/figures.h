/* Temperatures, clocks and watts: at idle, at their peaks and at the end of the load. */
#pragma once

#include "analysis/heat/curve.h"
#include "analysis/readings.h"

/* How much is known of the load. Only an exact one is sure not to include a sample of idling at its end. */
enum stretch { STRETCH_IDLE, STRETCH_EXACT, STRETCH_JUDGED, STRETCH_IGNORED };

/* A sample, once it is settled which stretch it belongs to. */
struct point {
    int64_t t_ms;
    double temp_c, clock_mhz, load_percent, watts;
    bool extra, throttled;
    bool busy; /* a governor would not have lowered the clock */
};

struct ending {
    double seconds, temp_c, clock_mhz, watts;
    enum answer settled;
};

struct figures {
    enum stretch stretch;
    struct curve curve;
    bool load_seen, planned;
    bool throttled; /* at some time in this stretch */
    int64_t loaded_since_ms;

    double idle_temp_c, idle_watts;
    struct ending ending; /* of the last load that lasted or throttled; in a plan, see worst_of() */

    double lowest_mhz, early_mhz, unthrottled_mhz, previous_mhz;
    double plunge_mhz; /* a fall that may yet prove to be the load's end */
    int64_t plunge_ms, plunge_points;
    double throttled_mhz; /* the lowest of any throttled sample, for a log whose load cannot be made out */
    int64_t clocked_points, slow_points;

    double peak_temp_c, peak_watts, energy_wh, lowest_input_v, previous_watts;
    enum watts_source watts_source;
};

void figures_init(struct figures *figures);

/* For every sample, as it comes. */
void figures_take(struct figures *figures, const struct readings *readings);

/* Closes the current stretch, and opens one. */
void figures_turn(struct figures *figures, enum stretch stretch, int64_t t_ms, double temp_c);
void figures_add(struct figures *figures, const struct point *point);

/* Forgets the loads so far, since a better known one begins. */
void figures_forget_loads(struct figures *figures);

void figures_summarise(const struct figures *figures, const struct readings *readings,
                       struct summary *summary);
