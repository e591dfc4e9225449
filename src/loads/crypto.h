/* The crypto benchmark: the system's `openssl speed`. See struct load_type for the hooks. */
#pragma once

#include "loads/kinds.h"

enum { MAX_BLOCK_SIZES = 16 };

/* What `openssl speed -mr` has said so far. Zero-initialise it. */
struct crypto_table {
    double block_bytes[MAX_BLOCK_SIZES], bytes_per_s[MAX_BLOCK_SIZES];
    size_t size_count, rate_count;
};

void crypto_take_line(struct crypto_table *table, const char *line);

enum answer cpu_has_aes(void);

int crypto_check(const struct load_spec *spec, struct error *error);
int crypto_run(struct worker *worker, struct error *error);
void crypto_score(struct stream *stream, const struct result *result, const char *disk);
