/* Tells a kernel that is wrong from a board that is unstable, before a load begins.
 *
 * An unstable board errs now and then, and differently each time. A kernel that was written, compiled or
 * emulated wrongly errs at once and always alike, and must not fail the board.
 */
#pragma once

#include "base/common.h"

/* Checksums of what a kernel gave, and of what scalar arithmetic did, for a problem that is always the same.
 */
struct trial {
    unsigned long result, answer;
};

struct trial trial_of(const void *result, const void *answer, size_t bytes);

/* Fails only if every one of several trials goes wrong in the same way. */
int self_test(const char *kernel_name, struct trial (*try_kernel)(const void *kernel), const void *kernel,
              struct error *error);
