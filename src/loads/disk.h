/* The disk load, which reads for ever, and the disk benchmark. See struct load_type for the hooks. */
#pragma once

#include "loads/disk_io.h"
#include "loads/kinds.h"

/* A result's `phase` is its place here. */
struct disk_phase {
    const char *key;   /* how its scores' keys begin */
    const char *label; /* "Sequential read" */
    struct disk_pattern pattern;
};

extern const struct disk_phase disk_phases[];

int disk_check(const struct load_spec *spec, struct error *error);
int disk_load_run(struct worker *worker, struct error *error);
int disk_bench_run(struct worker *worker, struct error *error);
void disk_load_score(struct stream *stream, const struct averages *averages);
void disk_bench_score(struct stream *stream, const struct result *result, const char *disk);
void disk_score_cached(struct stream *stream);
