/* A file written out again, in a form whose report never gives a better verdict than its own. */
#pragma once

#include <stdio.h>

#include "analysis/summary.h"
#include "importers/reader.h"

struct export
{
    const char *path; /* "-" is stdin */
    struct reader_options how;
    FILE *out; /* an error on it ends the export, and is for the caller to find */
    void (*tell)(const char *name, const struct model *,
                 const struct summary *); /* once all is read; or NULL */
};

int export_csv(const struct export *export, struct error *error);
int export_jsonl(const struct export *export, struct error *error);
