/* The tables of the formats that we read, and telling a file's from its first lines. */
#pragma once

#include "importers/import.h"

/* A table that the CSV reader can read, once it is told which columns are which. Patterns are those of
 * pattern_rank(). */
struct table_format {
    const char *name;
    const char *marks;   /* a pattern for a line of headings that only this format has */
    const char *columns; /* as in --columns, with patterns for names; one may match nothing */
    bool closed;         /* no other column can be one of those that --columns names */
    bool clock_is_request;
    /* Where not every row is the machine's: a pattern for a heading, and one for its cell in those that are.
     */
    const char *key_heading, *key_cell;
    const char *value_heading; /* where the key's cell names the quantity of this column instead */
};

/* For wildcards that bars part, in any letter case: 0 if none matches, and the more the earlier one does. */
int pattern_rank(const char *patterns, const char *text);

/* Whether only a PC's log has such a heading. */
bool heading_is_of_pc(const char *heading);

/* Sets `*importer`, which starts as NULL, and leaves the file at its start. */
int recognise_format(struct import *import, const struct importer **importer, struct error *error);
