/* The numbers that the page's script shows under the pointer, as hidden HTML. */
#pragma once

#include "base/buffer.h"
#include "reports/run.h"

/* One element for each run. Points within `finest_s` are merged, as in the plot. */
void readout_write(struct buffer *out, const struct run *runs, size_t count, double from_s, double finest_s);
