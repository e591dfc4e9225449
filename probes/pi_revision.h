/* Which Raspberry Pi this is, from its revision code or else from the device tree. */
#pragma once

#include "probes/sysroot.h"

struct pi_model {
    /* As in the board.type fact: "A", "B", "A+", "B+", "2B", "3B", "3B+", "3A+", "4B", "400", "5", "500",
     * "Zero", "Zero W", "Zero 2 W", "CM1", "CM3", "CM4"...; "" if it is new to us. */
    const char *type;
    const char *soc; /* "BCM2712", or "" */
    uint32_t code;   /* 0 if unknown */
    int ram_mb;      /* 0 if unknown */
    int stock_mhz;   /* the highest clock that it is sold to run at; 0 if unknown */
    enum answer detects_undervoltage;
};

/* False on any other board. */
bool pi_identify(struct sysroot *root, struct pi_model *model);
