/* The scores that a review shows, each with the conditions under which it was taken. */
#pragma once

#include "reports/run.h"

enum { MAX_REVIEW_SCORES = 32 };

/* The texts last as long as the run. */
struct review_score {
    const char *key, *label, *step;
    const char *value, *unit, *note; /* the last two may be "" */
    bool has_bus;
    enum answer full_speed;
    const char *why_not;      /* "" unless the answer is no */
    double ceiling;           /* of its bus, in its own unit; NAN if that is not known */
    const char *per_watt_key; /* NULL unless the run has that score */
};

/* Those that the run has, in the page's order. Returns how many. */
size_t review_scores_collect(const struct run *run, struct review_score scores[MAX_REVIEW_SCORES]);

/* Whether the page shows a score of this key, as a result or as work per watt. */
bool review_scores_include(const char *key);

/* Whether the board was at full speed in one step of the run. Sets *why_not where it was not. */
enum answer review_step_speed(const struct run *run, const struct load_step *step, const char **why_not);

/* Whether the page has any score from this step. */
bool review_step_is_scored(const struct run *run, const struct load_step *step);
