/* Copies a pipe into an unnamed temporary file as fast as it comes, so that its writer never waits for us. */
#pragma once

#include "importers/reader.h"

struct spool;

struct spool_level {
    int64_t samples; /* that the file holds whole */
    bool ended;      /* nothing more will come */
};

/* Owns `fd`, even when it fails and returns NULL. Whatever the pipe's format, the file is a recording. */
struct spool *spool_open(int fd, const char *name, const struct reader_options *options, struct error *error);

/* Does not wait for a silent pipe: the copying thread is then left behind, and frees the spool when it ends.
 */
void spool_close(struct spool *spool);

/* Borrowed. Its offset is the caller's to move. */
int spool_file(const struct spool *spool);

/* Readable when the level has changed; the caller clears it with wake_clear(). */
int spool_news_fd(const struct spool *spool);

struct spool_level spool_level(struct spool *spool);

/* 0, or what ended the copying early. */
int spool_result(struct spool *spool, struct error *error);
