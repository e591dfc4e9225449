/* What the libFuzzer targets share: their checks, and the unpacking of an input into files. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, which libFuzzer reports as a fault. */
void require(bool holds, const char *what);

void require_plain_text(const struct buffer *text);

/* Added to clock_monotonic_ms(), so that time can pass without a wait. */
extern _Atomic int64_t clock_ahead_ms;

/* What a writer prints. The two checks end it and free it. */
struct printed {
    FILE *out;
    struct buffer text;
};

FILE *printed_begin(struct printed *printed);
void printed_is_plain_text(struct printed *printed);
void printed_is_json(struct printed *printed);

/* An empty folder in memory, the same for every input. It stands for the home folder too. */
const char *scratch_folder(void);

/* An input that stands for files. Each entry starts on a line of its own:
 *
 *   @sys/class/hwmon/hwmon0/   the folder of the entries that follow
 *   @name ina219               a file, which holds all up to the next entry
 *   @device -> sys/devices/x   a link, to a path from the top
 *   @                          a pause, at which unpack_files() returns
 *
 * In a name or a file, \x00 is that byte, and a backslash at the end of a line drops the line end.
 */
struct archive {
    const char *next, *end;
    char folder[256];
};

/* Writes into the scratch folder, and never outside it. Returns whether there is more after a pause. */
bool unpack_files(struct archive *archive);

/* The bytes of a file in the scratch folder; empty if there is none. The caller frees them. */
struct buffer scratch_file(const char *name);
