/* Logs that are read a line at a time. A format says what each line holds, and line_log.c does the rest: the
 * time, the count of damage, and the samples.
 */
#pragma once

#include "importers/log_time.h"

enum { MAX_ROW_READINGS = 96, INSTANCE_SIZE = 24 };

/* A spreadsheet parts the words with tabs or semicolons. */
#define WORD_BREAKS " \t;"

struct log_reading {
    enum role role; /* ROLE_OTHER for none; ROLE_THROTTLE_RAW is the Pi's word, and sets its causes too */
    char instance[INSTANCE_SIZE];
    double number;
};

struct line_log {
    struct import *import;
    struct log_time times;
    struct stream preamble; /* for facts above the first row, which wait until it has begun the run */
    const char *lack;       /* the refusal if no row can be read; starts as the format's */
    void *state;            /* the format's own, zeroed */

    /* The row that is being read. It is emptied once it ends. */
    char time[ID_SIZE];
    struct log_reading readings[MAX_ROW_READINGS];
    size_t count;
};

struct line_format {
    const char *name; /* NULL if `introduce` says it */
    const char *lack;
    bool (*recognises)(const char *line); /* as an importer's */
    /* Gets each line that is not torn, plain and trimmed, and adds what it holds to the row. Returns an enum
     * row_kind, or -errno with the cause alone. */
    int (*read)(struct line_log *log, char *line, struct error *error);
    /* Says the facts that the format implies, before the first sample. May be NULL. */
    void (*introduce)(const struct line_log *log, struct stream *stream);
    size_t state_size;
};

extern const struct line_format bcmstat_format, monitor_format, shell_loop_format, tegrastats_format;

/* The latest line, plain and trimmed, and without the quotes and empty cells that a spreadsheet adds to it.
 */
char *line_log_text(struct import *import);

/* Sets the next sample's values to these, and no others. */
void log_readings_put(struct import *import, const struct log_reading *readings, size_t count);

/* No one line marks a loop that runs no vcgencmd, but times and readings that take turns do. */
enum loop_line { LOOP_LINE_OTHER, LOOP_LINE_TIME, LOOP_LINE_READING, LOOP_LINE_KINDS };
enum loop_line shell_loop_line_kind(const char *line);
