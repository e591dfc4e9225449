/* What `test` and `bench` share: run a plan, show its progress, give the verdict. */
#pragma once

#include "commands/session.h"
#include "reports/run.h"

/* A step as the options describe it, without its loads. `load_ms` is for when they give no length. */
struct plan_step soak_step(const struct options *options, int64_t load_ms);

/* Whether stdout is for JSON or XML alone. */
bool soak_prints_data(const struct options *options);

/* The options override the plan's waiting, idle and cooling times. Returns the exit status. */
int soak_run(const struct options *options, struct test_plan test, bool screen);

/* For a test that ends in a page of its own, and has no dashboard. */
struct soak_page {
    void (*state)(struct stream *stream, const void *context); /* as in a session's plan */
    const void *context;
    struct course *course; /* gets what the plots need */
    int (*deliver)(const struct options *options, struct run *run, struct error *error);
};

int soak_run_for_page(const struct options *options, struct test_plan test, const struct soak_page *page);
