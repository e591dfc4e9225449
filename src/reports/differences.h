/* What makes a comparison unfair: another load, worker count, room, board or clock setting. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

/* Names and values: a row for each way in which the runs are known to differ. The caller frees it. */
struct table differences_table(const struct run *runs, size_t count);
