/* The settings file: defaults for the options, and the user's own loads. man/soaktop-config.5.scd describes
 * it. */
#pragma once

#include "cli/options.h"

/* Applies what suits options->command, and checks all the rest. Having no file is no error. */
int settings_apply(struct options *options, struct error *error);
