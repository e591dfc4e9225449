/* The numeric keys of a RUN: what the JSON prints, and what a limit can name. */
#pragma once

#include "analysis/summary.h"

struct figure_source {
    const struct model *model;
    const struct summary *summary;
    bool shows_throttling; /* as in the judgement */
};

/* How a figure can change as a run goes on, and so whether a limit is broken for good. */
enum drift { DRIFT_ANY, DRIFT_UP, DRIFT_DOWN };

/* What a run must have from its start, or the figure will never be known. */
enum need { NEED_NOTHING, NEED_TEMP, NEED_AMBIENT, NEED_WATTS, NEED_VOLTS };

struct run_figure {
    const char *key; /* public: never rename one */
    int decimals;
    enum drift drift;
    enum need need;
    bool more_is_better; /* to rank by */
    size_t offset;       /* of a double in the summary, unless there is a function */
    double (*derive)(const struct figure_source *source);
};

extern const struct run_figure run_figures[];
extern const size_t run_figure_count;

/* NULL if there is none. */
const struct run_figure *figure_named(const char *key);

/* Rounded to its decimals; NAN if it is not known. */
double figure_number(const struct run_figure *figure, const struct figure_source *source);

/* Whether the load was stepped up through several numbers of workers. */
bool figures_were_stepped(const struct summary *summary);

/* Of such a run: the most workers held before the first step that throttled or was cut short. NAN if that
 * cannot be told. */
double figure_cores_held(const struct figure_source *source);
