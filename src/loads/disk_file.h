/* The only thing that a disk load writes to: a file of its own, with no name, which goes when it does. */
#pragma once

#include "loads/loader.h"

enum { MIB = 1 << 20 };

const char *disk_file_dir(const struct load_spec *spec);

/* Whole MiB. */
int64_t disk_file_bytes(const struct load_spec *spec);

/* Returns the descriptor of an empty file open for direct I/O, or why the directory will not do. */
int disk_file_open(const struct load_spec *spec, struct error *error);
