#include "loads/kinds.h"

#include "loads/programs.h"

static const struct load_type types[] = {
    [LOAD_YES] = {"load-yes", .counted = true, .pinned = true, .check = yes_check, .run = yes_run},
    [LOAD_STRESS] = {"load-stress", .counted = true, .restarts = true, .check = stress_check,
                     .run = stress_run},
    [LOAD_COMMAND] = {"load-command", .finite = true, .check = user_command_check, .run = user_command_run},
    [LOAD_SHELL] = {"load-shell", .run = shell_run},
};

const struct load_type *load_type_of(enum load_kind kind)
{
    return &types[kind];
}
