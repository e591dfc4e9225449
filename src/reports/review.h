/* The parts of a review's page. The caller frees each; document.c puts them in order. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

static inline bool is_review(const struct run *runs, size_t count)
{
    return count == 1 && run_fact(runs, FACT_RUN_REVIEW);
}

/* The whole result in a few plain sentences. */
struct buffer review_opening(const struct run *run);

/* Names and values. */
struct table review_facts(const struct run *run);
struct table review_score_notes(const struct run *run);
struct table review_skipped(const struct run *run);

/* With headings. */
struct table review_steps(const struct run *run);
struct table review_scores(const struct run *run);
