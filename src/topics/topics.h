/* What there is to say about each part of a board, for status, reports and the dashboard. */
#pragma once

#include "findings/findings.h"
#include "page/page.h"

enum {
    TOPICS_FLOWING = 1,    /* for type whose spaces do not line up */
    TOPICS_PLAIN_ONLY = 2, /* without those that have their own panels and their own place in reports */
};

/* Hands over the names and values of each topic that has any, then the readings that none of them showed. */
typedef void topic_taker(void *context, const char *title, const struct table *rows);
void topics_tell(const struct model *model, unsigned manner, topic_taker *take, void *context);

/* The rows of one topic, which the caller frees. */
#define TOPIC_ACCELERATORS "GPU and accelerators"
#define TOPIC_DRIVE_HEALTH "Drive health"
struct table topics_rows(const struct model *model, const char *title);

/* Every topic on a page of text, each under its title. */
void topics_write(struct page *page, const struct model *model);

/* Tables of names and values, which the caller frees: what tells one board from another, with how the run
 * was made, or with its set-up and devices in brief. */
struct table topics_board_and_run(const struct model *model);
struct table topics_in_brief(const struct model *model);

/* For page_remarks(). */
struct table topics_findings(const struct findings *findings);
