/* Opens a recording, a store or another tool's log, recognised by content, as a stream of records. */
#pragma once

#include "importers/span.h"
#include "model/record.h"

struct reader_options {
    const char *columns; /* for CSV: "time=NAME,temp=NAME,...", or NULL */
    const char *label;   /* these three override the file's run.* facts; NULL or NAN for none */
    double ambient_c;
    double throttle_temp_c;
    bool copied;   /* another reader wrote it, has judged its times, and may still be writing */
    bool progress; /* on stderr, once the work has proved long */
    struct span span;
    int64_t wanted_from_ms; /* unless it is 0, samples before this may be left out to save time */
    int64_t run;            /* of a store: the one to read, as segment_run() numbers it; 0 joins them all */
};

struct reader;

/* "-" is stdin. Errors name the file, the line and the cause. Returns NULL on failure. */
struct reader *reader_open(const char *path, const struct reader_options *options, struct sink sink,
                           struct error *error);

/* The same for a descriptor, which the reader then owns. `name` is for messages. */
struct reader *reader_open_fd(int fd, const char *name, const struct reader_options *options,
                              struct sink sink, struct error *error);

/* Delivers records up to and including the next sample, waiting on a pipe for no more than that.
 * Returns 1 after a sample, 0 after the last record, or -errno. Nothing is delivered before the first call.
 * -ENODATA means that a store or a span holds no sample.
 */
int reader_next(struct reader *reader, struct error *error);
void reader_close(struct reader *reader);

/* Opens, reads to the end and closes. */
int reader_read_all(const char *path, const struct reader_options *options, struct sink sink,
                    struct error *error);
