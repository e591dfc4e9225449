/* The set-ups that can be simulated. docs/demo.md gives the published results that they are tuned to. */
#pragma once

#include "base/common.h"

struct cooler {
    double capacity_j_per_c;
    double still_w_per_c; /* what it sheds, in still air and barely warm */
    double hot_w_per_c2;  /* how that grows with its heat: radiation and convection */
    double blown_w_per_c; /* what a fan at full drive adds; 0 without one */
    double board_heat_w;  /* heat from the rest of the board, where no fan carries that off */
};

struct supply {
    double ohms;         /* with its cable */
    double dips_after_s; /* of heavy draw, when it has warmed up and starts to dip */
};

struct scenario {
    const char *name;
    double ambient_c;
    struct cooler cooler;
    struct supply supply;
    bool usb_ssd; /* with the USB limit forced high to feed it */
};

/* NULL or "" is the default. Returns NULL, and fills `error`, for a name that is none. */
const struct scenario *scenario_find(const char *name, struct error *error);

static inline bool scenario_has_fan(const struct scenario *scenario)
{
    return scenario->cooler.blown_w_per_c > 0;
}
