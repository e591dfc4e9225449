/* What the user says of a CSV file in --columns. docs/importing.md lists the keys. */
#pragma once

#include "importers/units.h"
#include "model/record.h"

struct column_options {
    char names[NAMED_QUANTITIES][ID_SIZE]; /* a heading, a number from 1, "none" or "" */
    const struct unit *units[NAMED_QUANTITIES];
    char format[ID_SIZE]; /* or "" */
    unsigned date_orders;
    char decimal_mark;
    int64_t interval_ms; /* between rows, in place of a column of times; or 0 */
};

/* `text` may be NULL. */
int column_options_parse(struct column_options *options, const char *text, struct error *error);
