/* One function for each command, in the file of its name. Each returns an exit status. */
#pragma once

#include "cli/options.h"

int command_dashboard(const struct options *options);
int command_status(const struct options *options);
int command_log(const struct options *options);
int command_watch(const struct options *options);
int command_history(const struct options *options);
int command_test(const struct options *options);
int command_bench(const struct options *options);
int command_review(const struct options *options);
int command_replay(const struct options *options);
int command_report(const struct options *options);
int command_export(const struct options *options);
int command_capture(const struct options *options);
