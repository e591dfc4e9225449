/* What the name of a column says about it. */
#pragma once

#include "importers/units.h"

enum { RANK_NEVER = -100 };

struct heading {
    enum quantity quantity;
    const struct unit *unit; /* NULL if it names none */
    int rank;                /* of the columns of one quantity, the highest stands for the SoC */
    bool ambient;
    bool limit;              /* or a maximum or a count, none of which is a reading */
    bool requested;          /* for a clock: it is what the kernel asked for */
    bool cooling;            /* for flags: the step of a cooling device */
    bool by_letter;          /* its whole name is one letter, taken for a unit */
    bool undervoltage, heat; /* for flags: the cause that it names */
    bool slowing;            /* for flags: it names throttling or heat, as "load_flag" does not */
};

struct heading heading_read(const char *name);

/* For a name such as "GPU" or "max", whose cells show the quantity by their unit. */
struct heading heading_with_unit(const char *name, const struct unit *unit);
