/* A growing run of bytes. Zero-initialise it; once written to, `data` ends in a NUL. */
#pragma once

#include "base/common.h"

struct buffer {
    char *data;
    size_t length, capacity;
};

/* Makes room for `length` more bytes and a NUL, and returns where they go. The caller raises `length`. */
char *buffer_reserve(struct buffer *buffer, size_t length);
void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_text(struct buffer *buffer, const char *text);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_drop(struct buffer *buffer, size_t length); /* from its start */
void buffer_clear(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
