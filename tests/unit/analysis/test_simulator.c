/* The simulated board as a source and a loader. tests/cli/test_demo_stories.py checks its calibration. */
#include "rig.h"

#include "simulator/simulator.h"

static struct source *source;
static struct loader *loader;

static void power_on(const char *scenario, double ambient_c)
{
    restart();
    assert_int_equal(simulator_open(scenario, ambient_c, &source, &loader, NULL), 0);
    source->read(source, &rig.stream, 0);
    stream_sample(&rig.stream, false);
}

static void power_off(void)
{
    loader->close(loader);
    source->close(source);
}

static void run(int seconds, int64_t interval_ms)
{
    for (int64_t ms = 0; ms < seconds * 1000; ms += interval_ms) {
        rig.stream.now_ms += interval_ms;
        source->read(source, &rig.stream, 0);
        loader->publish(loader, &rig.stream);
        stream_sample(&rig.stream, false);
    }
}

static void start(enum load_kind kind, const char *name, int workers)
{
    loader->start(loader, &rig.stream, &(struct load_spec){kind, name, workers});
}

static double reading(enum role role, const char *instance)
{
    return model_number(&rig.stream.model, role, instance);
}

TEST(an_unknown_scenario_is_told_the_choices)
{
    struct error error;
    assert_true(simulator_open("oven", NAN, &source, &loader, &error) < 0);
    assert_contains(error.text, "heatsink, fan, weak-supply");
}

TEST(it_goes_the_same_way_at_any_interval)
{
    static const int64_t intervals_ms[] = {50, 5000};
    double celsius[2];
    for (size_t i = 0; i < 2; i++) {
        power_on(NULL, NAN);
        start(LOAD_YES, "yes", 0);
        run(30, intervals_ms[i]);
        celsius[i] = reading(ROLE_SOC_TEMP, NULL);
        assert_string_equal(model_fact(&rig.stream.model, FACT_RUN_SIMULATED, NULL), "heatsink");
        power_off();
    }
    assert_near(celsius[0], celsius[1], 0);
    assert_near(remainder(celsius[0], 0.55), 0, 1e-6);
}

TEST(it_follows_the_room)
{
    power_on("heatsink", 32);
    assert_near(reading(ROLE_SOC_TEMP, NULL), 66, 1.5);
    power_off();
}

TEST(loads_share_the_cores_and_leave_no_readings_behind)
{
    power_on("fan", NAN);
    start(LOAD_BURN, "burn", 2);
    run(3, 1000);
    assert_near(reading(ROLE_CPU_LOAD, NULL), 50, 2);
    assert_near(reading(ROLE_BURN_GFLOPS, NULL), 35.5, 1);

    loader->resize(loader, &rig.stream, "burn", 4);
    start(LOAD_MEMORY, "memory", 0);
    start(LOAD_DISK, "disk", 0);
    run(3, 1000);
    assert_near(reading(ROLE_BURN_GFLOPS, "3"), 8.9, 0.3);
    assert_near(reading(ROLE_MEMORY_BANDWIDTH, NULL), 9.4, 0.5);
    assert_near(reading(ROLE_DISK_READ, "nvme0n1"), 385, 8);
    assert_true(reading(ROLE_POWER_METER, NULL) > reading(ROLE_POWER_ESTIMATE, NULL) + 2);
    assert_string_equal(so_far()->load_names, "burn x4, memory x4, disk");

    loader->stop(loader, &rig.stream, NULL);
    run(2, 1000);
    assert_false(loader->busy(loader));
    assert_true(isnan(reading(ROLE_BURN_GFLOPS, NULL)) && isnan(reading(ROLE_BURN_CLOCK, "0")));
    assert_near(model_fact_number(&rig.stream.model, FACT_SCORE_VALUE, "gflops_fp64"), 35.5, 1);
    power_off();
}

TEST(what_cannot_be_simulated_does_not_start)
{
    power_on(NULL, NAN);
    for (enum load_kind kind = LOAD_DISK_BENCH; kind <= LOAD_SHELL; kind++)
        start(kind, "other", 0);
    assert_false(loader->busy(loader));
    assert_false(so_far()->load_ran);
    power_off();
}

TEST(a_light_load_passes_in_every_scenario)
{
    static const char *const scenarios[] = {"heatsink", "fan", "weak-supply"};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        power_on(scenarios[i], NAN);
        start(LOAD_YES, "yes", 1);
        run(900, 1000);
        assert_verdict(finish(), VERDICT_PASS, "no throttling");
        assert_int_equal(rig.summary.settled, ANSWER_YES);
        power_off();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(an_unknown_scenario_is_told_the_choices),
        RIGGED(it_goes_the_same_way_at_any_interval),
        RIGGED(it_follows_the_room),
        RIGGED(loads_share_the_cores_and_leave_no_readings_behind),
        RIGGED(what_cannot_be_simulated_does_not_start),
        RIGGED(a_light_load_passes_in_every_scenario),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
