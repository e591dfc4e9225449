/* The tables of the formats that we read, and telling a file's from its first lines. */
#pragma once

#include "importers/import.h"

/* A table that the CSV reader can read, once it is told which columns are which. */
struct table_format {
    const char *name;
    const char *marks;   /* headings that only this format has, each between spaces */
    const char *columns; /* names and units as in --columns; a name may hold wildcards, or match nothing */
};

/* NULL if no format has such a heading. */
const struct table_format *table_format_of(const char *heading);

/* Sets `*importer`, which starts as NULL, and leaves the file at its start. */
int recognise_format(struct import *import, const struct importer **importer, struct error *error);
