/* What reader.c gives each format's importer, and what it asks of one. */
#pragma once

#include "importers/lines.h"
#include "importers/read_progress.h"
#include "importers/span.h"
#include "model/stream.h"

/* What a damaged line may have held that a verdict turns on. An event stands for a fact or a series too. */
enum loss { LOST_SAMPLE, LOST_EVENT, LOSS_COUNT };

struct import {
    char *name;
    char *columns;                           /* the user's --columns, or NULL */
    const struct line_format *line_format;   /* for line_log_importer */
    const struct table_format *table_format; /* for csv_importer; or NULL */
    int64_t headings_line;                   /* that bears its mark; or 0 */
    struct span span;
    int64_t wanted_from_ms, run; /* as in reader_options */
    struct lines lines;
    struct stream stream;
    struct read_progress progress;
    struct buffer plain;

    int64_t damaged, damaged_said, first_damaged_line, last_damaged_line;
    int64_t lost[LOSS_COUNT], lost_said[LOSS_COUNT];
    int64_t doubts, doubts_passed;      /* see import_doubt(); those that a sample has followed */
    struct error put_off;               /* met in a look ahead, and due at the end of what was read */
    bool copied;                        /* see struct reader_options */
    int64_t sample_line, sample_passed; /* where the latest sample was */
};

struct importer {
    /* Whether only this format has such a line. It is asked about a file's first lines, without colours. */
    bool (*recognises)(const char *line);
    /* As reader_next(). `state` is `state_size` bytes, zeroed before the first call. */
    int (*next)(void *state, struct import *import, struct error *error);
    void (*close)(void *state); /* frees what it points to */
    size_t state_size;
};

extern const struct importer recording_importer, sbc_bench_importer, store_importer, stressberry_importer,
    line_log_importer, own_csv_importer, csv_importer;

enum row_kind {
    ROW_DATA,    /* the line completes a row */
    ROW_NOTHING, /* it is no row, or only part of one */
    ROW_DAMAGED,
    ROW_NEXT, /* line formats only: end the row so far, then give this line again */
};

/* lines_next(), within the limits, and with the place in any error. */
int import_line(struct import *import, struct error *error);

/* The latest line as plain UTF-8 without colours. The caller may change it. */
char *import_plain_line(struct import *import);

/* Fails with the file's name, the line unless it is 0, and the cause. */
int import_fail_at(const struct import *import, int64_t line, struct error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);
#define import_fail(import, ...) import_fail_at(import, (import)->lines.place.number, __VA_ARGS__)

/* Puts the file's name and the latest line before a cause that `error` already holds. Returns `result`. */
int import_locate(const struct import *import, int result, struct error *error);

/* Counts the latest line as damaged, once. */
void import_damaged(struct import *import);
void import_lost(struct import *import, enum loss loss); /* the same, where it leaves a doubt */
void import_say_damage(struct import *import);

/* import_damaged() for a row of another tool's, or its flags. If the log has flags and goes on, that leaves a
 * doubt, until a Pi's word shows that nothing has happened since the boot. */
void import_doubt(struct import *import);
void import_settle_doubts(struct import *import); /* after the last sample */

/* Whether it is a shell's prompt, or a line that PuTTY or script(1) adds to its log. */
bool import_is_prompt(const char *line);

/* stream_series() for one that may not have its role's usual origin. `instance` may be "". */
int import_series_from(struct import *import, enum role role, const char *instance, enum origin origin);

/* stream_series(), for which a clock is only declared if the log has said that it comes from cpufreq. */
int import_series(struct import *import, enum role role, const char *instance);

/* Sets throttle.raw and the two causes from the Pi firmware's word. */
void import_pi_flags(struct import *import, unsigned flags);

/* False for the values that sensors give when they have none, such as -256 and 400. */
static inline bool import_plausible_c(double celsius)
{
    return celsius >= -60 && celsius <= 150;
}
