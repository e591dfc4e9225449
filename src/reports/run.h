/* A run that is over, as reports see it. */
#pragma once

#include "analysis/analysis.h"
#include "findings/describe.h"
#include "findings/findings.h"
#include "reports/course.h"
#include "verdict/figures.h"
#include "verdict/verdict.h"

/* What --sort ranks by. */
struct run_sort {
    char key[ID_SIZE]; /* "" without it */
    bool descending;
    double number; /* this run's, or NAN */
};

struct run {
    const char *file;            /* NULL for a run that has just ended here */
    const struct course *course; /* likewise */
    const struct model *model;
    struct summary summary;
    struct judgement judgement;
    struct findings findings;
    char name[ID_SIZE]; /* its label, else its file's name, else "" */
    int rank;           /* in a comparison, where 1 is best; else 0 */
    struct run_sort sort;
};

/* Takes the conclusions of `analysis`, which must outlast the run, as must `file` and `timeline`. */
void run_init(struct run *run, struct analysis *analysis, const char *file, const struct course *course);
void run_free(struct run *run);

const char *run_fact(const struct run *run, enum fact_kind kind);
bool run_is_simulated(const struct run *run);
bool runs_include_simulated(const struct run *runs, size_t count);

/* Seconds from the first sample; NAN for TIME_UNKNOWN. */
double run_seconds_at(const struct run *run, int64_t t_ms);

/* In ISO 8601; empty if it is not known. */
struct words run_start_date(const struct run *run);

/* "meter", "estimate", "sensor", or "" where there are no watts. */
const char *run_power_source(const struct run *run);

struct figure_source run_figure_source(const struct run *run);
