/* The built-in CPU load. */
#pragma once

#include "loads/worker.h"

int burn_run(struct worker *worker, struct error *error);
