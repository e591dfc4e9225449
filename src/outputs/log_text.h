/* A run as lines for people: the headline values, with events in words between them. */
#pragma once

#include <stdio.h>

#include "analysis/analysis.h"

/* Zero-initialise it. */
struct log_text {
    bool introduced;
    int rows_to_header;
    int64_t told_day; /* since 1970 */
};

void log_text_sample(struct log_text *log, FILE *out, struct analysis *analysis);
void log_text_event(FILE *out, const struct model *model, const struct event *event);
