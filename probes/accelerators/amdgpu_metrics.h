/* What holds an AMD GPU back, from the binary table in its gpu_metrics file. */
#pragma once

#include "model/value.h"

enum { AMDGPU_METRICS_BYTES = 256 }; /* more than is needed of any table */

struct amdgpu_limits {
    value_t heat, power; /* 0, 1 or unknown */
    bool other_version;  /* the table is of a version that we cannot read */
};

/* `hotspot_limit` is in millidegrees, and may be unknown. */
struct amdgpu_limits amdgpu_limits_of(const uint8_t *table, size_t length, value_t hotspot_limit);
