/* What the operating system is doing, in words. */
#pragma once

#include "findings/describe.h"

/* "other programs used 24 % of the machine, most of all ffmpeg; the machine swapped 310 MB", or empty if
 * neither was enough to lower a score. */
struct words describe_rivals(const struct rival_tally *rivals);
