/* The memory load under --memory: it shuffles as much as it was told to, and makes way for other programs. */
#pragma once

#include "loads/kinds.h"

int memory_sized_run(struct worker *worker, struct error *error);
