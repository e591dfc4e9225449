#include "base/text.h"
#include "commands/commands.h"
#include "commands/soak.h"
#include "loads/kinds.h"

enum { LOAD_MS = 10000 };

static int run_bench(const struct options *options, enum load_kind kind)
{
    const struct load_type *type = load_type_of(kind);
    struct load_spec load = {kind, type->name, .file_bytes = options->disk_bytes, .memory = options->memory};
    struct plan_step step = soak_step(options, LOAD_MS);
    step.own_load = &load;
    if (options->operand_count > 1 && load.kind != LOAD_DISK_BENCH)
        return complain("unexpected argument \"%s\": only bench disk takes a folder", options->operands[1]);
    if (type->score_phase && step.settle)
        return complain("--duration settle does not go with bench %s, where it is the length of each phase",
                        type->bench);
    if (type->score_phase) {
        load.phase_ms = options->duration_ms == TIME_UNKNOWN ? 0 : options->duration_ms;
        step.load_ms = TIME_UNKNOWN;
    }
    struct options with_dir = *options;
    with_dir.disk_dir = load.dir = options->operand_count > 1 ? options->operands[1] : options->disk_dir;
    return soak_run(&with_dir, (struct test_plan){&step, 1}, false);
}

int command_bench(const struct options *options)
{
    char known[TEXT_SIZE] = "";
    for (enum load_kind kind = 0; kind < LOAD_KIND_COUNT; kind++) {
        const char *name = load_type_of(kind)->bench;
        if (text_is(name, options->operands[0]))
            return run_bench(options, kind);
        if (name)
            text_append(known, sizeof known, "%s%s", *known ? ", " : "", name);
    }
    return complain("there is no benchmark \"%s\"; there are: %s", options->operands[0], known);
}
