/* Whether the process that the kernel killed for memory was one of ours.
 *
 * It is gone by the time we read of it, and its parents with it perhaps, so this is an inference: it was
 * started after soaktop, in soaktop's control group. stress-ng replaces such a worker without a word.
 */
#pragma once

#include "base/common.h"

/* Zero-initialise it. */
struct victim {
    long stranger; /* the id of the latest that is known to be of another group */
};

/* Takes any message. The kernel names the group just before it tells of the kill. */
void victim_follow(struct victim *victim, const char *text);

/* `text` tells of the kill. */
bool victim_is_ours(const struct victim *victim, const char *text);
