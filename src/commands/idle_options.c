#include "commands/idle_options.h"

#include "cli/load_names.h"
#include "loads/kinds.h"

/* What a test has that an option could act on. */
struct uses {
    bool disk, memory, workers, cpus, settling, timed, rests;
};

static void note_load(struct uses *uses, const struct plan_step *step, enum load_kind kind)
{
    uses->disk |= kind == LOAD_DISK || kind == LOAD_DISK_BENCH;
    uses->memory |= kind == LOAD_MEMORY;
    uses->workers |= (load_type_of(kind)->counted || kind == LOAD_CRYPTO) && !step->each_core;
}

static struct uses uses_of(const struct options *options, const struct test_plan *test)
{
    struct uses uses = {.settling = test->wait_stable};
    struct load_spec specs[MAX_LOAD_NAMES];
    size_t count = load_names_catalogue(options, specs);
    for (const struct plan_step *step = test->steps; step < test->steps + test->step_count; step++) {
        uses.settling |= step->settle;
        uses.timed |= !step->settle || !test->name;
        uses.rests |= step->pulse_ms < step->load_ms || step->step_cores;
        uses.cpus |= step->cpus == options->cpus;
        if (step->own_load)
            note_load(&uses, step, step->own_load->kind);
        for (size_t i = 0; i < count; i++)
            if (load_listed(step->loads, specs[i].name))
                note_load(&uses, step, specs[i].kind);
    }
    return uses;
}

void idle_options_tell(const struct options *options, const struct test_plan *test)
{
    struct uses uses = uses_of(options, test);
    const struct {
        const char *name;
        bool used;
        const char *why;
    } rows[] = {
        {"size", uses.disk, "it is the size of a disk load's file"},
        {"disk-dir", uses.disk, "it is the folder of a disk load's file"},
        {"memory", uses.memory, "it is the size of the memory load"},
        {"workers", uses.workers, "no load of this test has a number of workers to set"},
        {"cpus", uses.cpus, "every step of the plan names its own CPUs"},
        {"pulse", uses.rests, "the load ends before its first rest"},
        {"max-duration", uses.settling, "it limits --duration settle and --wait-stable"},
        {"duration", uses.timed, "the plan runs until the temperature settles, for --max-duration at most"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!rows[i].used && options_given(options, rows[i].name))
            complain("warning: --%s does nothing here: %s", rows[i].name, rows[i].why);
}
