/* Turns a log's column of times into the time of a run: from 0, and never backwards. */
#pragma once

#include "importers/cell.h"
#include "importers/column_options.h"
#include "importers/import.h"
#include "importers/stamp.h"

enum time_form { TIME_NUMBER, TIME_OF_DAY, TIME_DATED };

struct time_survey {
    int64_t rows, forwards, backwards, repeats;
    int64_t long_steps, tiny_steps; /* too long to be likely as seconds; too short to be anything but days */
    int64_t leaps;                  /* such as 101559 to 101600 */
    bool off_the_dial;              /* a number that cannot be hhmmss */
    double first, last;
    int64_t first_line, backward_line;
    bool no_seconds, past_23; /* "12:30"; "45:30" */
};

struct log_time {
    struct import *import;
    int64_t interval_ms; /* between rows, if it stands in for their times; or 0 */

    /* The caller may set these first. */
    const struct unit *unit;
    unsigned orders;   /* of day, month and year: those that are still possible */
    char decimal_mark; /* 0 if nothing has shown it */

    /* Gives the next row's time, or NULL, to tell a wrong digit from a hole. It may be NULL itself. */
    const char *(*peek)(void *context, char text[ID_SIZE]);
    void *context;

    struct time_survey survey;
    enum time_form form;
    bool begun, dated; /* `dated`: the start's date is certain, and was passed on */
    bool summer, past_noon;
    struct stamp last_stamp;
    int64_t last_ms; /* as the log has it */
    int64_t step_ms; /* between the last two rows that differed */
};

void log_time_init(struct log_time *times, struct import *import, const struct column_options *options);

/* Optional: show it the first rows, then let it settle what they mean. Errors name the line and the fix. */
int log_time_survey(struct log_time *times, const char *text, struct error *error);
int log_time_settle(struct log_time *times, struct error *error);

/* Moves the stream to this time, and begins it the first time. Returns 1, 0 for a time that is unreadable or
 * out of order, or -errno.
 */
int log_time_advance(struct log_time *times, const char *text, struct error *error);

/* The same for a last row that has no time, which is put one step after the row before. */
int log_time_go_on(struct log_time *times);

/* How the times were read, in a few words. */
const char *log_time_meaning(const struct log_time *times);
