/* Words the results of the built-in loads as score.* facts. Their keys are public. */
#pragma once

#include "loads/protocol.h"

/* What a load that runs until it is stopped has averaged. NAN where it is not known. */
struct averages {
    int workers;
    double per_s;       /* all workers together; see struct reading */
    double part_per_s;  /* likewise, in the part of the time that was measured apart */
    double rest_per_s;  /* and in the rest of it */
    double cpu_percent; /* of a CPU, for each worker */
    double clock_mhz;
    double watts;
    const char *watts_note; /* where they come from */
};

void scores_say_burn(struct stream *stream, const struct averages *averages);
void scores_say_memory(struct stream *stream, const struct averages *averages);

/* `disk` is the kernel's name for it, or "". */
void scores_say_disk_load(struct stream *stream, const struct averages *averages, const char *disk);
void scores_say_disk_phase(struct stream *stream, const struct result *result, const char *disk);
void scores_say_disk_cached(struct stream *stream);

void scores_say_crypto(struct stream *stream, const struct result *result);
