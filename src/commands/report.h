/* The outputs of `report`, for a command that makes its own run. */
#pragma once

#include "cli/options.h"
#include "reports/run_list.h"

/* Before the work, which may take long. */
int report_check_outputs(const struct options *options, struct error *error);

/* Writes the files that the options name, and prints what they ask for. */
int report_deliver(const struct run_list *list, const struct options *options, struct error *error);
