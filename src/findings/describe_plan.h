/* Where a plan has come to, in the words that progress lines, the dashboard and reports share. */
#pragma once

#include "findings/describe.h"

/* "step 2 of 7 (pulsed burn)", or empty outside a plan's steps. */
struct words describe_step(const struct model *model);

/* Until the whole test ends: "21:40 left", "at most 21:40 left", or empty where that is not known. */
struct words describe_time_left(const struct model *model);
