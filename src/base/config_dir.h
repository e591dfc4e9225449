#pragma once

#include "base/common.h"

/* $XDG_CONFIG_HOME/soaktop/NAME, or else under ~/.config. False if there is no home, or none that we may
 * enter. */
bool config_path(char *out, size_t size, const char *name);
