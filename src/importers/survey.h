/* A look at a file or a store before it is read, for the dates that it covers. */
#pragma once

#include "importers/span.h"
#include "recording/store/listing.h"

/* Resolves `span` against what `fd` covers: a store, or a file, which is read through and left where it was.
 * `columns` is as in reader_options.
 */
int survey_span(int fd, const char *name, const char *columns, struct span *span, struct error *error);

/* listing_read(), with a message if it fails or finds no segment. */
int survey_listing(struct listing *listing, int folder, const char *name, struct error *error);

/* Whether the segment may hold samples of a span, which is resolved or was not given. */
bool segment_meets(const struct segment *segment, const struct span *span);
