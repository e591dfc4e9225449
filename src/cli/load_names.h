/* The loads that a user can name: ours, and their own from the settings. */
#pragma once

#include "cli/options.h"
#include "loads/loader.h"

enum { MAX_LOAD_NAMES = LOAD_KIND_COUNT + MAX_USER_LOADS };

/* Fills the array, and returns how many there are. */
size_t load_names_catalogue(const struct options *options, struct load_spec specs[MAX_LOAD_NAMES]);

/* Whether the settings may not give this name to a further load. */
bool load_name_is_taken(const struct options *options, const char *name);

/* `list` is as --load takes it: "burn,disk". */
int load_names_check(const struct options *options, const char *list, struct error *error);
