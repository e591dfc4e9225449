/* Properties of the device tree, by their path below its root: "model", "chosen/power/max_current". */
#pragma once

#include "probes/sysroot.h"

/* The first string of a property, trimmed. */
bool device_tree_text(struct sysroot *root, char *out, size_t size, const char *property);

/* Reads up to `most` 32-bit numbers, and returns how many there were; -1 without the property. */
int device_tree_words(struct sysroot *root, uint32_t *words, size_t most, const char *property);

/* The last, and so most general, entry of the board's "compatible" list that starts with `prefix`.
 * `out` receives the rest of that entry. */
bool device_tree_compatible(struct sysroot *root, char *out, size_t size, const char *prefix);
