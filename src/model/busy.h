/* Who is using the CPUs, as the records tell it.
 *
 * Series are never withdrawn, so programs take turns in a few slots: process.cpu[N] belongs to the program
 * that process.name[N] names at that moment. Processes of one name count as one program. soaktop and its
 * loads take no slot; process.own is theirs.
 */
#pragma once

#include "model/model.h"

enum { BUSY_SLOTS = 4, BUSY_LEAST_PERCENT = 10, BUSY_TEXT = 96 };

struct busy_program {
    const char *name;   /* lasts until the next model_apply() */
    double cpu_percent; /* of one CPU */
};

/* The other programs that are busy in the latest sample, the busiest first. Returns how many. */
size_t busy_programs(const struct model *model, struct busy_program out[BUSY_SLOTS]);

/* Who is busy in the latest sample, in words that can follow a semicolon: "ffmpeg had 380 % of a CPU", or
 * "the burn load had 290 % of a CPU, cc1 98 %". Those far behind the busiest are left out. Empty if nobody is
 * busy, or if the records do not say. Returns `out`. */
char *busy_words(const struct model *model, char out[BUSY_TEXT]);
