/* What analysis has concluded so far. A number that is not known is NAN, and a time TIME_UNKNOWN. */
#pragma once

#include "analysis/incidents.h"
#include "analysis/load/rivals.h"
#include "analysis/load/tallies.h"
#include "analysis/witnesses.h"

enum cause { CAUSE_HEAT, CAUSE_UNDERVOLTAGE, CAUSE_UNKNOWN, CAUSE_COUNT };

/* Which series the watts come from, best first. */
enum watts_source { WATTS_NONE, WATTS_METER, WATTS_ESTIMATE, WATTS_SENSOR };

extern const char *const cause_names[CAUSE_COUNT]; /* "heat", "undervoltage", "unknown" */

/* The latest sample, in the same terms whatever its source. */
struct moment {
    int64_t t_ms;
    double temp_c, clock_mhz, load_percent, watts, input_v;
    double disk_read_mbps, disk_write_mbps; /* all disks */
    enum answer throttled[CAUSE_COUNT];
    bool brief[CAUSE_COUNT]; /* came and went since the sample before */
    bool loaded;             /* by us or, judging from the readings, by someone else */
};

static inline bool moment_throttled(const struct moment *moment)
{
    return moment->throttled[CAUSE_HEAT] == ANSWER_YES ||
           moment->throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES ||
           moment->throttled[CAUSE_UNKNOWN] == ANSWER_YES;
}

struct onset {
    int64_t t_ms;               /* TIME_UNKNOWN if there was none */
    double after_load_s;        /* NAN if no load's start is known */
    double temp_c, from_temp_c; /* then, and when the load began */
    enum cause cause;
    bool inferred; /* from the clock, with no flag */
    bool brief;
    bool found_set;             /* the flag's first answer was yes, so nobody saw it begin */
    bool over_current;          /* the kernel counted over-current, which is filed under under-voltage */
    char step[STEP_TITLE_SIZE]; /* of a plan, whose load `after_load_s` is of; or "" */
    char busy[BUSY_TEXT];       /* who was busy, from busy_words() */
};

struct cause_tally {
    int64_t episodes; /* brief ones too */
    double seconds;   /* NAN if it could never be seen */
    struct onset first, latest;
    bool before_run; /* in the board's history bits when the run began */
};

/* As of the latest sample, while a load is on and the data supports one. */
struct forecast {
    double throttle_in_s;
    double temp_3min_c;
    double heading_c; /* where it will level off, if that is below the limit and can be told */
};

/* A step of a plan, or else a load held at one number of workers. */
struct load_step {
    char name[STEP_TITLE_SIZE]; /* "" outside a plan */
    char loads[64], cpus[64];
    int workers;
    double pulse_s; /* NAN for a steady load */
    double seconds, peak_temp_c, end_temp_c;
    double mean_clock_mhz, lowest_clock_mhz; /* of its busy CPUs */
    double lost_s;                           /* of work at full speed, by the cluster that lost most */
    double mean_watts, peak_watts, lowest_input_v;
    int64_t wrong_results;
    bool throttled;
    bool stopped_badly; /* by the cut-off, or a load failed or could not start */
    bool unchecked;     /* a load ended before it had checked its work */

    /* The evidence that it tested something. */
    bool ran, meant_for_cpus;
    struct busy_time workers_time, others_time;
    struct clock_time clock_time;
};

static inline bool load_step_lost_speed(const struct load_step *step)
{
    return 100 * step->lost_s > TOLERATED_LOSS_PERCENT * (double)step->clock_time.watched_ms / 1000;
}

/* Shares are of the load's time, or of the whole run's where no load is known. */
struct coverage_tally {
    double read_share;
    double flagged_share[CAUSE_COUNT]; /* NAN where the board or the log has no such flag */
    double holes_s, longest_hole_s;    /* under load */
    double blind_s; /* the longest run of missing samples, loaded or not, that no history bit vouches for */
    bool has_holes; /* anywhere, and however short */
};

struct summary {
    bool complete;    /* false only if a recording of ours has no end record, or has none yet */
    bool interrupted; /* a test ended early */
    bool load_ran;
    bool load_inferred;
    bool load_unknowable; /* another tool's log, with no sign of when it was loaded */
    bool load_pending;    /* one was announced, and nothing has been heard of it since */
    bool throttle_temp_assumed;
    bool throttled_under_load; /* and not only while idling or cooling, which spoils no score */
    enum answer settled;
    enum watts_source watts_source;

    int64_t samples, dropped_samples;
    int64_t first_ms;
    double duration_s;
    struct moment now;
    const struct ranges *ranges; /* see ranges.h; the analysis owns it, and goes on adding to it */

    char load_names[ID_SIZE]; /* "yes x4", "burn x4, disk" */
    int64_t load_start_ms;    /* of the first load */
    int64_t current_load_ms;  /* since when the board has been loaded without a break */
    double loaded_s;

    double throttle_temp_c; /* where the board starts to slow down */
    double ambient_c, idle_temp_c, peak_temp_c;
    double loaded_temp_c; /* at the end of the load: the settled temperature, if `settled` */
    double rise_over_ambient_c;

    struct onset first_throttle;
    struct cause_tally causes[CAUSE_COUNT];

    double full_clock_mhz, lowest_clock_mhz, sustained_clock_mhz; /* under load */
    double speed_lost_percent; /* at the end of the load, or over all of it if that is more */

    double idle_watts, peak_watts, sustained_watts, energy_wh, lowest_input_v;

    const struct incident *incidents; /* by kind; the analysis owns them, and keeps them up to date */
    double fan_stalled_s; /* how long a fan has been driven without turning, up to now; 0 if none is */
    double fan_longest_stall_s;

    const struct load_step *steps; /* the analysis owns them; they last until its next record */
    size_t step_count;
    bool planned;       /* they are a plan's */
    int64_t plan_steps; /* how many of the plan's have begun, with none missing */

    struct forecast forecast;
    struct coverage_tally coverage;
    struct witnesses witnesses;
    struct effort_tally effort;
    struct rival_tally rivals;
    struct speed_tally speed;
};

/* Whether the kernel's log told of it during the run. A flag may have missed it. */
static inline bool summary_logged_throttling(const struct summary *summary, enum cause cause)
{
    const struct incident *incidents = summary->incidents;
    if (cause == CAUSE_HEAT)
        return incidents[INCIDENT_OF_KERNEL(KERNEL_CPU_THROTTLED)].count ||
               incidents[INCIDENT_OF_KERNEL(KERNEL_THERMAL_SHUTDOWN)].count;
    return cause == CAUSE_UNDERVOLTAGE && incidents[INCIDENT_OF_KERNEL(KERNEL_UNDERVOLTAGE)].count;
}
