#include "base/text.h"
#include "commands/commands.h"
#include "commands/soak.h"

enum { LOAD_MS = 10000 };

static const struct bench {
    const char *name;
    struct load_spec load;
    bool has_phases; /* --duration is then for each, and it ends by itself */
} benches[] = {
    {"cpu", {LOAD_BURN, "burn"}, false},
    {"memory", {LOAD_MEMORY, "memory"}, false},
    {"crypto", {LOAD_CRYPTO, "crypto"}, true},
    {"disk", {LOAD_DISK_BENCH, "disk"}, true},
};

static int run_bench(const struct options *options, const struct bench *bench)
{
    struct load_spec load = bench->load;
    struct test_plan test = soak_plan(options, 0, LOAD_MS, 0);
    if (options->operand_count > 1 && load.kind != LOAD_DISK_BENCH)
        return complain("unexpected argument \"%s\": only bench disk takes a folder", options->operands[1]);
    if (bench->has_phases && test.settle)
        return complain("--duration settle does not go with bench %s, where it is the length of each phase",
                        bench->name);
    if (bench->has_phases) {
        load.phase_ms = options->duration_ms == TIME_UNKNOWN ? 0 : options->duration_ms;
        test.load_ms = TIME_UNKNOWN;
    }
    load.dir = options->operand_count > 1 ? options->operands[1] : options->disk_dir;
    load.file_bytes = options->disk_bytes;
    return soak_run(options, &(struct session_plan){.test = &test, .own_load = &load});
}

int command_bench(const struct options *options)
{
    for (size_t i = 0; i < COUNT_OF(benches); i++)
        if (text_is(benches[i].name, options->operands[0]))
            return run_bench(options, &benches[i]);
    return complain("there is no benchmark \"%s\"; there are: cpu, memory, crypto, disk",
                    options->operands[0]);
}
