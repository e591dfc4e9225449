/* The runs in a set of files. */
#pragma once

#include "importers/reader.h"
#include "reports/run.h"

enum { MAX_RUNS = 256 };

/* Zero-initialise it. */
struct run_list {
    struct run *runs;
    struct reading *readings[MAX_RUNS]; /* what each run borrows */
    size_t count;
    const char *limits; /* a list for every run, beside its own; or NULL */
    bool plots_series;  /* set it before reading, to keep what plot_write_series() draws */
};

/* Adds a file's run, or a store's runs. `path` must outlast the list. */
int run_list_read(struct run_list *list, const char *path, const struct reader_options *options,
                  struct error *error);

/* Tells apart runs that share a name: by their paths, or else by number; and simulated runs from real ones.
 * Call it after the last file. */
void run_list_name_apart(struct run_list *list);

void run_list_free(struct run_list *list);
