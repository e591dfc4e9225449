/* The lines of a recording as records. man/soaktop-recording.5.scd gives the format. */
#pragma once

#include <jansson.h>

#include "model/stream.h"

enum decoded {
    DECODED_OTHER,
    DECODED_SAMPLE,
    /* The rest are damage. */
    DECODED_STRAY,       /* a sample with a wrong time, whose flags and counters held no news */
    DECODED_TORN_SAMPLE, /* it was a sample and nothing else, but what it showed is lost */
    DECODED_DAMAGED,     /* it may have been anything */
};

/* Says whether a time lies ahead of what follows it. The line may be gone after the call. With no function,
 * none does. */
struct time_judge {
    bool (*is_ahead)(void *context, int64_t t_ms, bool of_sample);
    void *context;
};

struct decoder;

/* The stream is borrowed until decoder_free(). */
struct decoder *decoder_new(struct stream *stream, struct time_judge judge);
void decoder_free(struct decoder *decoder);

/* Returns an enum decoded, or fails with the cause alone if the rest of the file cannot be trusted. */
int decoder_take(struct decoder *decoder, const char *line, struct error *error);

/* The same for a fact or an event that another kind of file holds, once that has begun the stream. */
int decoder_take_lone(struct stream *stream, const json_t *object, struct error *error);

/* False before the first line and after the end event, where junk can have displaced nothing. */
bool decoder_within_run(const struct decoder *decoder);

/* Whether samples have had a column that no line declared. */
bool decoder_lacks_series(const struct decoder *decoder);

/* The time of a sample or of the end event, which no earlier line is ahead of. Otherwise TIME_UNKNOWN. */
int64_t decoder_time_of(const char *line);

/* Begins the stream if no line has, as in a file that was cut within its first one. */
void decoder_finish(struct decoder *decoder);

/* Whether only a recording has such a line: its first, the start of its first, or a declaration. */
bool decoder_recognises(const char *line);
