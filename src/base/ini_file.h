/* INI files, as settings and themes use them: inih, with errors that name the file and the line. */
#pragma once

#include "base/buffer.h"

/* Returns 0, or fails with the cause alone; the place is added to it. */
typedef int ini_entry_fn(void *context, const char *section, const char *name, const char *value,
                         struct error *error);

/* Stops at the first mistake. Takes files as Windows saves them: CRLF, a BOM, UTF-16. -ENOENT if there is
 * none. */
int ini_read_file(const char *path, ini_entry_fn *entry, void *context, struct error *error);
int ini_read_text(const char *text, const char *name, ini_entry_fn *entry, void *context,
                  struct error *error);

/* The file as it is, for changing it. The caller frees `text`, even after a failure. */
int ini_read_bytes(const char *path, struct buffer *text, struct error *error);
