/* The lines of a file or pipe, whatever its packing, encoding and line ends. Memory is bounded. */
#pragma once

#include "base/buffer.h"
#include "importers/bytes.h"
#include "importers/charset.h"

enum { MAX_LINE_BYTES = 1 << 20, MAX_LOOKAHEAD_BYTES = 2 << 20 };

enum line_end {
    LINE_WHOLE,
    LINE_LAST, /* the file ends with no line end, so the line may have been cut */
    LINE_TORN, /* it runs into NULs, or into the end of a gzip file that is cut; it may be empty */
};

struct line_place {
    size_t at; /* in the window */
    int64_t number;
    bool after_return, among_nuls, in_long_line;
};

struct lines {
    /* The latest line, which lasts until the next call. */
    const char *text;
    enum line_end end;
    struct line_place place;

    struct bytes *bytes;
    int64_t passed; /* unpacked bytes so far */
    struct buffer window, wide;
    const char *encoding; /* of `wide`; NULL unless the file is UTF-16 */
    bool started, ended, marked;
    bool tears_long; /* a line past the limit comes as torn, empty ones, and is no error */
    struct line_place mark;
    char line_end; /* what the NUL after `text` stands in for */
};

void lines_open(struct lines *lines, int fd);
void lines_close(struct lines *lines);

/* Returns 1, 0 at the end, or -errno with the cause alone. */
int lines_next(struct lines *lines, struct error *error);

/* To look ahead: lines after the mark come again after the rewind, which also removes the mark. */
void lines_mark(struct lines *lines);
void lines_rewind(struct lines *lines);
bool lines_lookahead_full(const struct lines *lines);

/* The same for a short look, which may be within a longer one. The latest line's text does not outlast it. */
struct line_hold {
    struct line_place place; /* `at` is from the mark */
    enum line_end end;
    bool was_marked;
};

struct line_hold lines_hold(struct lines *lines);
void lines_return(struct lines *lines, struct line_hold hold);
void lines_release(struct lines *lines, struct line_hold hold); /* to go on from where the look ended */

/* False if the next line would have to be waited for, as on a pipe from a running logger. */
bool lines_ready(const struct lines *lines);
