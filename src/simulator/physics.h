/* The simulated board itself: two thermal masses, the firmware's throttling, a fan and a sagging supply. */
#pragma once

#include "simulator/scenario.h"

enum { SIM_CPUS = 4, SIM_IDLE_MHZ = 1500, SIM_FULL_MHZ = 2400, SIM_THROTTLE_C = 85, SIM_STEP_MS = 100 };
enum { SIM_UPTIME_S = 720 };
enum { SIM_MEMORY_MIB = 8052, SIM_IDLE_MEMORY_MIB = 412 };
enum { FAN_STEPS = 4 };

extern const double fan_trips_c[FAN_STEPS];

/* What the loads ask of the board. */
struct work {
    double busy[SIM_CPUS]; /* 0 to 1 */
    double effort;         /* in cores running `yes` */
    bool reading_disk;
    double memory_mib;
};

struct physics {
    const struct scenario *scenario;
    double ambient_c;
    int64_t t_ms;
    struct work work;

    double die_c, sink_c, drive_c;
    double requested_mhz, clock_mhz;
    double core_w;  /* the cores' share of... */
    double board_w; /* ...all but USB, NVMe and fan, which with those makes... */
    double wall_w;  /* ...what a meter shows */
    double input_v;
    int fan_step;
    unsigned flags; /* the firmware's word */

    int64_t limited_since_ms, undervoltage_until_ms;
    double strain_s; /* how long the supply has been working hard */

    /* Totals, from which readings take their rates. */
    double busy_s[SIM_CPUS], disk_s;
};

/* The board starts as it would be after a long idle. */
void physics_init(struct physics *physics, const struct scenario *scenario, double ambient_c);
void physics_advance(struct physics *physics, int64_t t_ms);

double physics_fan_drive(const struct physics *physics); /* 0 to 1 */

/* Bell-shaped, with a deviation of 1. It depends only on the time and the channel, never on who asked. */
double physics_noise(const struct physics *physics, unsigned channel);
