/* What would identify a machine or its owner, and so stays out of a capture. */
#pragma once

#include "base/buffer.h"

/* Whether the file holds such a thing, or has one in its name. */
bool privacy_hides(const char *path);

/* Removes such things from a file that is needed for the rest of it. */
void privacy_scrub(const char *path, struct buffer *content);

/* Overwrites each MAC address in a text. */
void privacy_mask_addresses(char *text);
