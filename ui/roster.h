/* The CPUs and devices to list. They seldom change, so they are looked up and put in words only then. */
#pragma once

#include "findings/describe.h"

/* The numbers of one CPU's series, or -1. */
struct listed_core {
    int number, load, clock, gflops;
    bool offline;
};

struct listed_link {
    const char *name; /* the model's */
    struct words state, errors;
    bool ailing, onboard;
};

/* Zero-initialise it. */
struct roster {
    struct listed_core *cores;
    struct listed_link *links; /* those that ail first, and the board's own chips last */
    int core_count, link_count;

    bool has_usb;
    int usb_devices; /* that are not built in */
    struct words board, usb_budget, supply;

    bool filled;
    unsigned revision;
    uint64_t readings_hash;
};

/* Returns whether anything had changed. */
bool roster_update(struct roster *roster, const struct model *model);
void roster_free(struct roster *roster);

bool usb_is_built_in(const struct model *model, const char *port);
