/* Many terminals that call themselves xterm, such as serial terminal programs, know no more than a VT100. */
#pragma once

#include "base/buffer.h"

/* Rewrites, from `start` on, three newer codes that curses uses to save a few bytes: repeat, scroll up and
 * scroll down. It relies on curses having put the cursor at the edge that scrolls.
 */
void old_codes_only(struct buffer *codes, size_t start);
