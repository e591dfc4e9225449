/* What the name of a column says about it. */
#pragma once

#include "importers/units.h"

enum { RANK_NEVER = -100 };

struct heading {
    enum quantity quantity;
    const struct unit *unit; /* NULL if it names none */
    int rank;                /* of the columns of one quantity, the highest stands for the SoC */
    bool ambient;
    bool undervoltage, heat; /* for flags: the cause that it names */
    bool slowing;            /* for flags: it names throttling or heat, as "load_flag" does not */
};

struct heading heading_read(const char *name);
