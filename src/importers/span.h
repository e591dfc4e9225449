/* The stretch of time that --from, --to and --around ask for. */
#pragma once

#include "base/clock.h"

enum { AROUND_MS = 30 * 60 * 1000, DATE_TEXT = 48 };

/* What the data covers, in Unix time. */
struct extent {
    int64_t first_ms, last_ms;
    int utc_offset_s;  /* the board's, at the end */
    int64_t origin_ms; /* of a file: the Unix time of its time 0, by the clock as it was last set */
};

struct span {
    const char *from, *to, *around; /* as the user wrote them, or NULL */

    bool resolved;
    int64_t from_ms, to_ms; /* Unix times, both included; the limits of int64_t where open */
    struct extent extent;
};

static inline bool span_given(const struct span *span)
{
    return span->from || span->to || span->around;
}

/* The first and last ms that `text` names; they differ for a day with no time. Times are the board's. */
int when_parse(const char *text, const struct extent *extent, int64_t *first_ms, int64_t *last_ms,
               struct error *error);

/* "2024-03-27 03:05:00", as when_parse() reads it. */
char *when_text(char out[DATE_TEXT], int64_t wall_ms, const struct extent *extent);

int span_resolve(struct span *span, const struct extent *extent, struct error *error);

/* Fails with -ENODATA, and says what the data covers. */
int span_refuse_empty(const struct span *span, const char *name, struct error *error);
