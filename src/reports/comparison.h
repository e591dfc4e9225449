/* Several runs side by side. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

/* With headings, and a row for each run, best first. Columns that no run can fill are left out. The caller
 * frees it. */
struct table comparison_table(const struct run *runs, size_t count);

/* What the marks in that table mean; "" if it has none. */
enum { COMPARISON_KEY_TEXT = 256 };
char *comparison_key(const struct table *table, char out[COMPARISON_KEY_TEXT]);
