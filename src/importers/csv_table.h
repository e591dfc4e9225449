/* A CSV file that we know nothing about: where its table is, and what its columns hold.
 *
 * csv_layout.c finds the separator and the headings, csv_survey.c looks at the first rows, and csv_choice.c
 * decides from both. csv.c then reads the rows.
 */
#pragma once

#include "importers/csv_row.h"
#include "importers/formats.h"
#include "importers/heading.h"
#include "importers/log_time.h"

enum { EXAMPLE_SIZE = 48, NO_COLUMN = -1 };

/* Counts of the cells that the survey saw. */
struct column_survey {
    int64_t filled, numbers, pi_flags, answers;
    int64_t words;                  /* cells that are none of those and no stamp, such as a command's error */
    int64_t dates, clocks, seconds; /* cells that hold each part of a stamp */
    int64_t large;                  /* numbers that could only be millidegrees */
    int64_t returns;                /* to the first cell's text, after another */
    double lowest, highest, sum;
    bool changes, away, hexadecimal, hundredths;
    char decimal_mark;       /* where a cell has left no doubt */
    const struct unit *unit; /* of the first cell that had one */
    char example[EXAMPLE_SIZE];
    int64_t example_line;
};

struct column {
    char name[ID_SIZE];  /* "" if it has none */
    char label[ID_SIZE]; /* what its cells call themselves, as in "temp=54.0" */
    struct heading heading;
    struct column_survey survey;

    /* How it is read, if `role` is not ROLE_OTHER. */
    enum role role;
    char instance[ID_SIZE / 2];
    bool remarked;           /* as not used */
    bool among_answers;      /* other columns of flags hold yes or no */
    bool named, stated;      /* the user gave the column; its unit */
    const struct unit *unit; /* NULL to go by the cell, or by its size */
    int series;
    int too_hot;             /* rows in a row that cannot be Celsius */
    char last[EXAMPLE_SIZE]; /* cell */
};

struct csv_table {
    struct import *import;
    struct column_options options;
    struct csv_row row, ahead;
    struct log_time times;

    char separator;
    int64_t headings_line; /* or 0 */
    int64_t first_row_line;
    struct column *columns;
    size_t width;
    size_t shortest; /* of the whole rows so far, in cells; or 0 */
    int64_t surveyed_rows;
    int64_t wordy_rows;                /* since the latest row of figures */
    bool live;                         /* the survey ended because a pipe had no more yet */
    const struct table_format *format; /* or NULL */
    bool from_s_tui;
    int key_column; /* see csv_keys.c; or NO_COLUMN */
    char key[ID_SIZE];
    int64_t samples;

    int chosen[NAMED_QUANTITIES];
    bool flags_unreadable;   /* there is a column of them all the same */
    char remarks[TEXT_SIZE]; /* about columns that were not used */
};

int csv_find_layout(struct csv_table *table, struct error *error);
int csv_find_key(struct csv_table *table, struct error *error);
int csv_survey_columns(struct csv_table *table, struct error *error);
int csv_choose_columns(struct csv_table *table, struct error *error);
int csv_survey_times(struct csv_table *table, struct error *error);

/* Reads the next row below the headings into `row`. As import_line(). */
int csv_next_row(struct csv_table *table, enum row_kind *kind, struct error *error);

/* False for a row about something else than the machine or the chosen entity. */
bool csv_row_is_wanted(const struct csv_table *table);

/* A cell of the row. A cooling device's step is given as yes or no. */
const char *csv_cell(const struct csv_table *table, size_t column);

/* A row's time, with its date if that is in another column. */
const char *csv_time_text(const struct csv_table *table, const struct csv_row *row, char text[ID_SIZE]);

/* How many of the time, temperature, clock, load and flags the row's cells name; 0 if any holds a value. */
int csv_headings_score(const struct csv_table *table, const struct csv_row *row);

/* What to do about rows that do not fit their headings. */
const char *csv_advice_on_width(char separator, bool may_be_decimal_commas);

/* A column for messages: its heading in quotes, or "column 3". */
const char *csv_column_title(const struct csv_table *table, int column, char title[ID_SIZE]);
