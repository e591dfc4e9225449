/* What a summary says of how hard the load worked, and of the clocks under it. */
#pragma once

#include "model/record.h"

struct effort_tally {
    bool meant_for_cpus; /* as all but the disk load are */
    struct busy_time {
        double busy_s, idle_s;
    } workers, others;    /* loads with a worker for each CPU; commands and users' loads */
    double ended_after_s; /* of a test's load that ended before its time; else NAN */
    double asked_s;       /* that time; NAN if it was to run until the temperature settled */
};

/* What a clock is held against. A PC's turbo clock is no promise, so the last three are lower. */
enum basis { BASIS_BEST, BASIS_RATED, BASIS_COLD, BASIS_BASE, BASIS_HALF_TOP, BASIS_HALF_BEST };

static inline bool basis_is_of_pc(enum basis basis)
{
    return basis >= BASIS_BASE;
}

static inline bool basis_is_own_best(enum basis basis)
{
    return basis == BASIS_BEST || basis == BASIS_HALF_BEST;
}

#define TOLERATED_LOSS_PERCENT 5.0

/* One cluster's clock under load. All zero where there is none to speak of. */
struct clock_tally {
    char cpus[ID_SIZE]; /* a kernel list, or "" for all */
    enum basis basis;
    bool requested, timed;
    double target_mhz, top_mhz;
    double highest_mhz, mean_mhz, lately_mhz;
    double held_s, low_s;
};

/* The time in which a load's clock was due to be full, and the parts of it. */
struct clock_time {
    int64_t watched_ms;
    int64_t clocked_ms, measured_ms; /* with any clock, and with a true one */
    int64_t low_ms;
    int64_t low_pulse_ms; /* late in a pulse, even one so short that the governor may be why */
};

static inline void clock_time_add(struct clock_time *sum, struct clock_time more)
{
    sum->watched_ms += more.watched_ms;
    sum->clocked_ms += more.clocked_ms;
    sum->measured_ms += more.measured_ms;
    sum->low_ms += more.low_ms;
    sum->low_pulse_ms += more.low_pulse_ms;
}

struct speed_tally {
    struct clock_time time;
    struct clock_tally worst;
    struct clock_tally never_full;        /* one that never reached its target */
    struct clock_tally under_advertised;  /* one that is held against its cold clock */
    double clocked_share, measured_share; /* of the load: with any clock, and with a true one */
    double unclocked_s, unmeasured_s;     /* the longest stretch of it without each */
    bool has_clock;                       /* whether or not it could be read */
    bool measured_now;                    /* the latest sample has a true clock */
    bool of_pc;
    bool in_doubt; /* one was low for most of the load, proven or not */
    bool wavered;  /* it fell in someone else's load, which may only have paused */
    bool eased;    /* it ended low, but only while no CPU was known to be busy */
};
