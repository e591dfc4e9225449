/* A file or a pipe, as records that can be played again from the start. For one thread at a time. */
#pragma once

#include "importers/reader.h"

struct tape;

/* "-" is stdin. `path` and the strings in `options` must outlast the tape. Returns NULL on failure. */
struct tape *tape_open(const char *path, const struct reader_options *options, struct error *error);
void tape_close(struct tape *tape);

bool tape_is_pipe(const struct tape *tape);

/* Waits for a pipe's first sample, or its end. -EAGAIN if neither came within `ms`. */
int tape_await_start(struct tape *tape, int ms, struct error *error);

/* Starts from the beginning, and may leave out samples before `start_ms`, which is TIME_UNKNOWN for none.
 * Only the first pass over a file shows its progress. */
int tape_rewind(struct tape *tape, int64_t start_ms, struct sink sink, struct error *error);

/* As reader_next(), but it never waits: -EAGAIN while a pipe is silent. */
int tape_next(struct tape *tape, struct error *error);

/* Readable once that is worth trying again. */
int tape_news_fd(const struct tape *tape);
