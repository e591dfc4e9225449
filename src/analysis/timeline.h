/* The events derived from one sample, held until that sample has been passed on. */
#pragma once

#include "model/record.h"

struct timeline {
    struct told *events;
    size_t count, capacity;
};

void timeline_free(struct timeline *timeline);
void timeline_add(struct timeline *timeline, int64_t t_ms, enum event_kind kind, const char *subject,
                  int64_t value, const char *format, ...) PRINTF_LIKE(6, 7);
void timeline_flush(struct timeline *timeline, struct sink sink);

/* Keeps something that flaps from flooding the timeline: a few events at once, then one now and again. */
struct allowance {
    int64_t repaid_ms;
    bool used;
};

bool allowance_take(struct allowance *allowance, int64_t t_ms);
