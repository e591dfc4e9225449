/* The value of one option, from text. */
#pragma once

#include "cli/option_table.h"

/* Keeps a pointer to `text`. A flag takes yes or no. The error gives the cause, without the option's name. */
int option_set(struct options *options, enum command command, const struct option_info *option,
               const char *text, struct error *error);
