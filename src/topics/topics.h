/* What there is to say about each part of a board, for status, reports and the dashboard. */
#pragma once

#include "findings/findings.h"
#include "page/page.h"

/* Every topic under its title, then the readings that none of them covers. */
void topics_write(struct page *page, const struct model *model);

/* Tables of names and values, which the caller frees: what tells one board from another, and that with its
 * set-up and devices in brief. */
struct table topics_identity(const struct model *model);
struct table topics_in_brief(const struct model *model);

/* For page_remarks(). */
struct table topics_findings(const struct findings *findings);
