#include <sched.h>

#include "loads/core_timer.h"
#include "rig.h"

static bool has_timing(const struct rig *rig)
{
    for_each_series (series, &rig->stream.model, ROLE_CPU_TIMED_CLOCK)
        if (model_number_of(&rig->stream.model, series) > 0)
            return true;
    return false;
}

static void declare_clock(struct rig *rig, const char *source, enum origin origin)
{
    int index = stream_series(&rig->stream, ROLE_SOC_CLOCK, NULL, NULL);
    rig->stream.model.series[index].origin = origin;
    stream_fact(&rig->stream, FACT_SOC_CLOCK_SOURCE, NULL, "%s", source);
}

static void cores_are_timed_only_where_nothing_measures_them(void **state)
{
    struct rig *rig = *state;
    const struct model *model = &rig->stream.model;
    assert_true(core_timer_needed(model));
    declare_clock(rig, "firmware", ORIGIN_MEASURED);
    assert_false(core_timer_needed(model));
    declare_clock(rig, "cpufreq", ORIGIN_MEASURED);
    assert_false(core_timer_needed(model));
    declare_clock(rig, "cpufreq", ORIGIN_DECLARED);
    assert_true(core_timer_needed(model));
    declare_clock(rig, "timed", ORIGIN_MEASURED);
    assert_true(core_timer_needed(model));
    stream_fact(&rig->stream, FACT_RUN_SYSROOT, NULL, "board");
    assert_false(core_timer_needed(model));
}

static void the_cost_is_bounded_however_many_cores_there_are(void **state)
{
    (void)state;
    for (int cpus = 1; cpus <= MAX_CPUS; cpus *= 2) {
        double round_s = cpus * 0.0008; /* at 400 MHz */
        assert_true(round_s / (core_timer_rest_ms(round_s) / 1000.0) < 0.005);
    }
}

/* The cross-builds' tests run under an emulator, and so take the other way. */
static void any_load_is_timed_while_it_runs_unless_emulated(void **state)
{
    struct rig *rig = *state;
    const struct model *model = &rig->stream.model;
    cpu_set_t before, after;
    sched_getaffinity(0, sizeof before, &before);
    rig_start(rig, (struct load_spec){.kind = LOAD_SHELL, .name = "nap", .shell = "sleep 600"});
    rig_until(rig, has_timing(rig) || model_fact(model, FACT_PROBE_PROBLEM, "timing"));
    assert_int_equal(has_timing(rig), !model_fact(model, FACT_PROBE_PROBLEM, "timing"));
    sched_getaffinity(0, sizeof after, &after);
    assert_true(CPU_EQUAL(&before, &after));

    rig->loader->stop(rig->loader, &rig->stream, NULL);
    rig_until(rig, !rig->loader->busy(rig->loader));
    assert_false(has_timing(rig));
}

int main(int argc, char **argv)
{
    int status;
    if (launcher_run_helper(argc, argv, &status))
        return status;
    const struct CMUnitTest tests[] = {
        rig_test(cores_are_timed_only_where_nothing_measures_them),
        cmocka_unit_test(the_cost_is_bounded_however_many_cores_there_are),
        rig_test(any_load_is_timed_while_it_runs_unless_emulated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
