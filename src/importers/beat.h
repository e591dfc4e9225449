/* Tells a time with a wrong digit from a true hole in one of our own files, by the times that follow it. */
#pragma once

#include "importers/import.h"

struct beat {
    /* The time that a line shows the run to have reached, or TIME_UNKNOWN. */
    int64_t (*time_of)(void *context, const char *line);
    void *context;
    int64_t usual_ms; /* between samples; 0 until it is known */
};

/* Whether the lines that follow go on from before `t_ms`. Only a time that leaps costs a look ahead, which
 * ends the life of the latest line's text. */
bool beat_is_ahead(struct beat *beat, struct import *import, int64_t t_ms);

/* Before each sample that is taken. */
void beat_follow(struct beat *beat, const struct import *import, int64_t t_ms);
