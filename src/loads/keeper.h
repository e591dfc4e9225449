/* The parent of one load's workers and of all their orphans, which lets one load be ended apart from the
 * rest. It also ends its load if the guardian dies. */
#pragma once

#include "loads/protocol.h"

/* In a fresh child of the guardian, whose orders come on `order_fd`. */
_Noreturn void keeper_run(uint32_t load, const struct job *job, int order_fd);
