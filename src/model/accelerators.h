/* The kinds of device in vocabulary/accelerators.h, which all have the same readings. */
#pragma once

#include "model/vocabulary.h"

enum accelerator_kind {
    ACCELERATOR_GPU,
    ACCELERATOR_NPU,
    ACCELERATOR_DRAM,
    ACCELERATOR_OTHER,
    ACCELERATOR_KINDS
};

struct accelerator_info {
    const char *label;
    enum role load, clock, cooling;
    enum fact_kind max_mhz;
};

extern const struct accelerator_info accelerator_infos[ACCELERATOR_KINDS];
