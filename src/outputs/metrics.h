/* The state of a run in Prometheus's text format. */
#pragma once

#include "analysis/summary.h"
#include "base/buffer.h"
#include "model/model.h"

void metrics_add_all(struct buffer *out, const struct model *model, const struct summary *summary);

/* Every series that has a value, under a name that follows from its id and unit. Part of the above. */
void metrics_add_series(struct buffer *out, const struct model *model);

/* The HELP and TYPE lines that go before a metric's values. `name` is without "soaktop_". */
void metrics_open(struct buffer *out, const char *name, const char *type, const char *help);

/* `labels` holds names and values in turn, and ends at a NULL name. A NULL value leaves its label out. */
void metrics_value(struct buffer *out, const char *name, const char *const labels[], double value);
