/* What `history` needs of one recording, as a JSON object. `watch` keeps one beside each finished segment, so
 * that a year can be told without being read. Its times are the recording's own.
 */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "importers/reader.h"
#include "recording/store/listing.h"

/* Closes `fd`. Fills `error` and returns NULL if the file cannot be read and no sample came before that. */
json_t *digest_read(int fd, const char *name, const struct reader_options *options, struct error *error);

/* The one that was kept, or else a new one. NULL likewise. */
json_t *digest_of_segment(int folder, const struct segment *segment, struct error *error);

/* A digest_fn for the store's upkeep. */
void digest_write(int fd, const char *name, struct buffer *out);
