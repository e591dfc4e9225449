/* Records as the lines of a recording. man/soaktop-recording.5.scd gives the format. */
#pragma once

#include "base/buffer.h"
#include "model/record.h"

/* One for each file. Zero-initialise it. */
struct encoder {
    size_t series_count;
};

/* Appends one line. */
void encoder_put(struct encoder *encoder, const struct record *record, struct buffer *out);

/* Whether a file that starts with these bytes is a recording. */
bool encoder_recognises(const char *start, size_t length);
