/* Our loads, step by step: each number of workers with the temperature that it reached. */
#pragma once

#include "analysis/readings.h"

struct steps {
    struct load_step items[MAX_LOAD_STEPS];
    size_t count;
    bool open; /* the last one is still going on */
    int64_t since_ms;
};

/* After an event that started, changed or ended a load. */
void steps_follow(struct steps *steps, const struct model *model, int64_t t_ms);
void steps_take(struct steps *steps, const struct moment *now);
