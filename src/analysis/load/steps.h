/* Our loads, step by step: each step of a plan, or else each number of workers, with its figures. */
#pragma once

#include "analysis/load/speed.h"

struct steps {
    struct load_step *items;
    size_t count;
    bool planned;       /* step events divide them */
    int64_t plan_steps; /* how many of those have followed one another from the first */
    bool open;          /* the last one is still going on */
    int64_t since_ms;

    /* Of the last one. */
    struct weighted_sum {
        double sum, weight;
    } clock, watts;
    struct dips {
        int64_t samples, ms;
        double lost_s;
    } * dips; /* by gauge */
    size_t dips_count;
};

void steps_free(struct steps *steps);

/* For every event, once the model has it. */
void steps_follow(struct steps *steps, const struct model *model, const struct event *event);

void steps_take(struct steps *steps, const struct readings *readings, const struct effort *effort,
                const struct speed *speed);
