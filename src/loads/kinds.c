#include "loads/kinds.h"

#include <sched.h>
#include <string.h>

#include "base/text.h"
#include "loads/burn.h"
#include "loads/crypto.h"
#include "loads/disk.h"
#include "loads/matrix.h"
#include "loads/memory.h"
#include "loads/memory_budget.h"
#include "loads/network.h"
#include "loads/programs.h"

static const struct load_type types[LOAD_KIND_COUNT] = {
    [LOAD_YES] = {"load-yes", "yes", .counted = true, .pinned = true, .check = yes_check, .run = yes_run},
    [LOAD_STRESS] = {"load-stress", "stress", .counted = true, .restarts = true, .check = stress_check,
                     .run = stress_run},
    [LOAD_BURN] = {"load-burn", "burn", .bench = "cpu", .counted = true, .pinned = true, .run = burn_run,
                   .rate = ROLE_BURN_GFLOPS, .clock = ROLE_BURN_CLOCK, .describe = burn_describe,
                   .score = burn_score},
    [LOAD_MATRIX] = {"load-matrix", "matrix", .bench = "matrix", .counted = true, .pinned = true,
                     .restarts = true, .yields = true, .check = matrix_check, .prepare = memory_take_stock,
                     .run = matrix_run, .rate = ROLE_MATRIX_GFLOPS, .score = matrix_score},
    [LOAD_MEMORY] = {"load-memory", "memory", .bench = "memory", .counted = true, .pinned = true,
                     .restarts = true, .check_room = memory_check_room, .prepare = memory_take_stock,
                     .run = memory_run, .rate = ROLE_MEMORY_BANDWIDTH, .score = memory_score},
    [LOAD_DISK] = {"load-disk", "disk", .check = disk_check, .run = disk_load_run, .score = disk_load_score},
    [LOAD_CRYPTO] = {"load-crypto", "crypto", .bench = "crypto", .check = crypto_check, .run = crypto_run,
                     .score_phase = crypto_score},
    [LOAD_DISK_BENCH] = {"load-disk", "disk", .bench = "disk", .check = disk_check, .run = disk_bench_run,
                         .score_phase = disk_bench_score},
    [LOAD_NETWORK] = {"load-network", "network", .check = network_check, .run = network_run,
                      .score_phase = network_score},
    [LOAD_COMMAND] = {"load-command", .check = user_command_check, .run = user_command_run},
    [LOAD_SHELL] = {"load-shell", .run = shell_run},
};

const struct load_type *load_type_of(enum load_kind kind)
{
    return &types[kind];
}

int machine_cpus(struct cpu_list *cpus, const struct model *model)
{
    cpu_set_t ours;
    if (!cpu_list_parse(cpus, model_fact(model, FACT_CPU_ONLINE, NULL)) &&
        sched_getaffinity(0, sizeof ours, &ours) == 0)
        for (int cpu = 0; cpu < CPU_SETSIZE && cpu < MAX_CPUS; cpu++)
            if (CPU_ISSET(cpu, &ours))
                cpus->numbers[cpus->count++] = (uint16_t)cpu;
    if (!cpus->count)
        cpus->numbers[cpus->count++] = 0;
    return cpus->count;
}

int load_cpus(struct cpu_list *cpus, const struct model *model)
{
    return cpu_list_parse(cpus, model_fact(model, FACT_RUN_CPUS, NULL)) ? cpus->count
                                                                        : machine_cpus(cpus, model);
}

bool load_is_scored(const struct model *model)
{
    struct cpu_list chosen;
    return !model_fact(model, FACT_RUN_PULSE_MS, NULL) &&
           !(model->step.number && cpu_list_parse(&chosen, model_fact(model, FACT_RUN_CPUS, NULL)) == 1);
}

const char *load_list_next(const char **list, char name[ID_SIZE])
{
    size_t length = strcspn(*list, ",");
    text_format(name, ID_SIZE, "%.*s", (int)length, *list);
    *list = (*list)[length] ? *list + length + 1 : NULL;
    return text_trim(name);
}

bool load_listed(const char *list, const char *name)
{
    char listed[ID_SIZE];
    while (list)
        if (text_is(load_list_next(&list, listed), name))
            return true;
    return false;
}

int load_check(const struct load_spec *spec, struct error *error)
{
    const struct load_type *type = load_type_of(spec->kind);
    int code = type->check ? type->check(spec, error) : 0;
    return code == 0 && type->check_room ? type->check_room(spec, error) : code;
}
