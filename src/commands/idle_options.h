/* Warns of options on the command line that do nothing for a test's loads. */
#pragma once

#include "cli/options.h"
#include "engine/protocol.h"

void idle_options_tell(const struct options *options, const struct test_plan *test);
