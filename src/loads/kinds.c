#include "loads/kinds.h"

#include "loads/burn.h"
#include "loads/crypto.h"
#include "loads/disk.h"
#include "loads/memory.h"
#include "loads/programs.h"

static const struct load_type types[] = {
    [LOAD_YES] = {"load-yes", .counted = true, .pinned = true, .check = yes_check, .run = yes_run},
    [LOAD_STRESS] = {"load-stress", .counted = true, .restarts = true, .check = stress_check,
                     .run = stress_run},
    [LOAD_BURN] = {"load-burn", .counted = true, .pinned = true, .run = burn_run},
    [LOAD_MEMORY] = {"load-memory", .counted = true, .pinned = true, .restarts = true,
                     .prepare = memory_prepare, .run = memory_run},
    [LOAD_DISK] = {"load-disk", .check = disk_check, .run = disk_load_run},
    [LOAD_DISK_BENCH] = {"load-disk", .check = disk_check, .run = disk_bench_run},
    [LOAD_CRYPTO] = {"load-crypto", .check = crypto_check, .run = crypto_run},
    [LOAD_COMMAND] = {"load-command", .check = user_command_check, .run = user_command_run},
    [LOAD_SHELL] = {"load-shell", .run = shell_run},
};

const struct load_type *load_type_of(enum load_kind kind)
{
    return &types[kind];
}
