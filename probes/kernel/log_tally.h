/* Counts the kernel's messages by kind, and tells of them at a pace that no storm can raise. */
#pragma once

#include "model/stream.h"

enum { LOG_TEXT_SIZE = 160 };

struct kind_tally {
    int64_t count, untold, boot_us;
    int64_t quiet_until_ms, pause_ms;
    bool changed;
    char text[LOG_TEXT_SIZE]; /* of the first message since the last that was told */
};

/* Zero-initialise it. */
struct log_tally {
    struct kind_tally *kinds[KERNEL_KIND_COUNT]; /* NULL until the first */
};

/* A message from before the run is counted, but is no event. */
enum log_age { LOGGED_BEFORE, LOGGED_NOW };

void log_tally_add(struct log_tally *tally, enum kernel_kind kind, enum log_age age, int64_t count,
                   int64_t boot_us, const char *text);

/* Sets the series, and says the facts and events that are due. The first of a kind always is. */
void log_tally_tell(struct log_tally *tally, struct stream *stream);

void log_tally_free(struct log_tally *tally);
