/* Every file that we write is created here, so that none is overwritten unasked. */
#pragma once

#include <stdio.h>

#include "base/common.h"

struct output_rules {
    bool force;          /* may replace a regular file, but never an input or a recording */
    char *const *inputs; /* paths */
    size_t input_count;
};

/* For a file that grows, such as a recording. Returns a descriptor or -errno. */
int output_create(const char *path, const struct output_rules *rules, struct error *error);

/* For a file that is written in one go: it appears whole or not at all. "-" is stdout. */
int output_write(const char *path, const struct output_rules *rules, const void *data, size_t length,
                 struct error *error);

/* The writing half of that, through a draft and a rename, for a caller that has made checks of its own. */
int output_replace(const char *path, bool force, const void *data, size_t length, struct error *error);

/* Whether those would accept the path, to fail before long work. */
int output_check(const char *path, const struct output_rules *rules, struct error *error);

/* Whether two paths, which need not exist yet, are one name in one folder. False if either is NULL. */
bool output_same_place(const char *path, const char *other);

/* Writes everything, through interruptions and short writes. */
int output_write_all(int fd, const void *data, size_t length);

/* Flushes stdout. Returns `status`, or EXIT_UNUSABLE with a complaint if the results were lost. */
int output_finish_stdout(int status);
