/* Words the results of the built-in loads as score.* facts. Their keys are public. */
#pragma once

#include "model/stream.h"

/* What a load that runs until it is stopped has averaged. NAN where it is not known. */
struct averages {
    int workers;
    double per_s;       /* all workers together; see struct reading */
    double part_per_s;  /* likewise, in the part of the time that was measured apart */
    double rest_per_s;  /* and in the rest of it */
    double cpu_percent; /* of a CPU, for each worker */
    double clock_mhz;
    double covered_bytes, wanted_bytes; /* by the latest readings; see struct reading */
    double watts;
    const char *watts_note; /* where they come from */
    const char *disk;       /* the kernel's name for the one that it used, or "" */
};

struct score {
    const char *key, *label, *unit, *column, *note; /* all but the first two may be NULL */
    double ceiling; /* what its bus carries, in its unit; 0 or NAN if that is not known */
};

/* To three significant figures, or all the whole ones. NAN or "" withdraws an earlier load's score. */
void score_say(struct stream *stream, struct score score, double number);
void score_say_text(struct stream *stream, struct score score, const char *value);

/* A score that other processes have lowered must not pass for the board's. */
void score_say_cpu_share(struct stream *stream, const char *key, const struct averages *averages);
