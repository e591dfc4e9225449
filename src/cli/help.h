#pragma once

#include "cli/options.h"

/* On stdout. For the dashboard it is the help of the whole program. */
void help_print(enum command command);
