/* The dashboard's settings: from the options to the screen, and from the screen back to the settings file. */
#pragma once

#include "cli/options.h"
#include "ui/dashboard.h"

/* What every command with a screen gives the dashboard. */
struct dashboard_options options_for_screen(const struct options *options);
