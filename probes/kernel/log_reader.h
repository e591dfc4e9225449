/* Cuts the bytes of /dev/kmsg into records, however they arrive, in constant memory. */
#pragma once

#include "base/common.h"

enum { LOG_LINE_SIZE = 1100 }; /* the rest of a longer one is dropped */

struct log_record {
    char *text;      /* the taker may change it */
    int64_t boot_us; /* when it was logged */
    int64_t missed;  /* records between it and the one before */
    bool by_kernel;  /* user space can write to the log, but not in the kernel's name */
};

/* Set the first two, and zero the rest. */
struct log_reader {
    void (*take)(void *context, const struct log_record *record);
    void *context;
    int64_t next_sequence; /* 0 before the first record */
    size_t length;
    char line[LOG_LINE_SIZE];
};

void log_reader_feed(struct log_reader *reader, const char *bytes, size_t count);
