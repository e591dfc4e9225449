/* The lines of a recording as records. man/soaktop-recording.5.scd gives the format. */
#pragma once

#include "model/stream.h"

enum decoded { DECODED_OTHER, DECODED_SAMPLE, DECODED_DAMAGED };

struct decoder;

/* The stream is borrowed until decoder_free(). */
struct decoder *decoder_new(struct stream *stream);
void decoder_free(struct decoder *decoder);

/* Returns an enum decoded, or fails with the cause alone if the rest of the file cannot be trusted. */
int decoder_take(struct decoder *decoder, const char *line, struct error *error);

/* Begins the stream if no line has, as in a file that was cut within its first one. */
void decoder_finish(struct decoder *decoder);

/* Whether only a recording has such a line: its first, the start of its first, or a declaration. */
bool decoder_recognises(const char *line);
