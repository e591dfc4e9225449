/* What soaktop concluded while it ran, which outlasts the loss of the samples that it came from. */
#pragma once

#include "model/record.h"

/* Texts are empty where there is no such witness. */
struct witnesses {
    char flagged[2 * ID_SIZE];  /* the first recorded event of a fault that the board itself reported */
    char inferred[2 * ID_SIZE]; /* the first of one that was inferred, which a later version may not infer */
    char verdict[16];           /* in the end event */
    bool from_start;            /* the records cover the run from its start, so that verdict is on them */
};

/* For every event as it arrives, derived ones too, and for every sample. */
void witnesses_follow(struct witnesses *witnesses, const struct record *record);
