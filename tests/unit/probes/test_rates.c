/* The probes that turn counters into rates and flags, on a clock that the test moves. */
#include "devices/probe_rig.h"
#include "probes/cpu_set.h"
#include "probes/cpu_time.h"
#include "probes/probes.h"

#define RAPL "/sys/class/powercap/intel-rapl:0"

static void load_is_the_busy_share(void **state)
{
    (void)state;
    put("/proc", "stat", "cpu  0 0 0 0\ncpu0 100 0 0 100 50 0 0 0 0 0\ncpu1 0 0 0 0 0 0 0 0 0 0\nintr 1");
    start(&cpu_load_probe);
    assert_unknown(ROLE_CPU_LOAD, NULL);
    assert_fact(FACT_CPU_ONLINE, NULL, "0-1");

    /* Guest time is inside user time already, and iowait can fall. */
    put("/proc", "stat", "cpu  0 0 0 0\ncpu0 175 0 0 125 40 0 0 0 75 0\ncpu1 0 0 25 50 25 0 0 0 0 0");
    sample_after(1000);
    assert_value(ROLE_CPU_LOAD, "0", 75);
    assert_value(ROLE_CPU_LOAD, "1", 25);
    assert_value(ROLE_CPU_LOAD, NULL, 50);
    sample_after(5);
    assert_value(ROLE_CPU_LOAD, NULL, 50);
    sample_after(2000);
    assert_unknown(ROLE_CPU_LOAD, NULL);
}

static void the_cpu_time_is_shared_only_while_fresh_and_only_on_this_machine(void **state)
{
    (void)state;
    struct error error;
    struct sysroot *host = sysroot_open(NULL, &error);
    struct cpu_time time;
    assert_false(cpu_time_shared(host, 1000, &time));
    cpu_time_share(host, "cpu  100 200 300 4000 50 50 0 0 100 0\n", 1000);
    cpu_time_share(rig.root, "cpu  1 1 1 1 0 0 0 0\n", 1001);
    assert_true(cpu_time_shared(host, 1002, &time));
    assert_float_equal(time.programs_s, 6, 1e-6);
    assert_float_equal(time.all_s, 47, 1e-6);
    assert_false(cpu_time_shared(rig.root, 1002, &time));
    assert_false(cpu_time_shared(host, 1010, &time));
    sysroot_close(host);
}

static void put_ticks(int ticks, int cpu1_busy)
{
    char cpu1[64] = "";
    if (cpu1_busy)
        text_format(cpu1, sizeof cpu1, "cpu1 %d 0 0 %d\n", cpu1_busy, ticks);
    put(CPU_FOLDER, "online", "%s", cpu1_busy ? "0-3" : "0,2-3");
    put("/proc", "stat", "cpu  1 1 1 1\ncpu0 %d 0 0 %d\n%scpu2 %d 0 0 %d\ncpu3 %d 0 0 %d", ticks, ticks, cpu1,
        ticks, ticks, ticks, ticks);
    sample_after(1000);
}

static void a_cpu_leaves_and_returns_without_a_spike(void **state)
{
    (void)state;
    start(&cpu_load_probe);
    put_ticks(100, 100);
    put_ticks(150, 0);
    assert_fact(FACT_CPU_ONLINE, NULL, "0,2-3");
    assert_unknown(ROLE_CPU_LOAD, "1");
    assert_value(ROLE_CPU_LOAD, "2", 50);
    assert_value(ROLE_CPU_LOAD, NULL, 50);
    put_ticks(200, 90000);
    assert_fact(FACT_CPU_ONLINE, NULL, "0-3");
    assert_unknown(ROLE_CPU_LOAD, "1");
    assert_value(ROLE_CPU_LOAD, NULL, 50);
    put_ticks(250, 90050);
    assert_value(ROLE_CPU_LOAD, "1", 50);
}

static void memory_without_an_estimate(void **state)
{
    (void)state;
    put("/proc", "meminfo",
        "MemTotal: 512000 kB\nMemFree: 102400 kB\nBuffers: 1024 kB\nSwapCached: 9 kB\nCached: 101376 "
        "kB\nSwapTotal: 102400 kB\nSwapFree: 92160 kB");
    start(&memory_probe);
    assert_value(ROLE_MEMORY_USED, NULL, 300);
    assert_value(ROLE_SWAP_USED, NULL, 10);
    take_away("/proc", "meminfo");
    sample_after(1000);
    assert_unknown(ROLE_MEMORY_USED, NULL);
}

static void put_core_counts(int count)
{
    put(CPU_FOLDER "/cpu0/thermal_throttle", "core_throttle_count", "%d", count);
    put(CPU_FOLDER "/cpu1/thermal_throttle", "core_throttle_count", "%d", count);
}

static void only_a_rise_of_intels_counter_is_throttling(void **state)
{
    (void)state;
    put_core_counts(5);
    start(&intel_throttle_probe);
    sample_after(1000);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 0);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "core", 5);

    take_away(CPU_FOLDER "/cpu1/thermal_throttle", "core_throttle_count");
    sample_after(1000);
    put_core_counts(5);
    sample_after(1000);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 0);

    put_core_counts(6);
    sample_after(1000);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 1);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "core", 6);
    sample_after(1000);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 0);

    put_core_counts(7);
    sample_after(3600000);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 0);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "core", 7);
}

static void rapl_counts_through_a_wrap(void **state)
{
    (void)state;
    static const struct device device = {RAPL, "package-0", "rapl-package-0"};
    put(RAPL, "max_energy_range_uj", "262143328850");
    put(RAPL, "energy_uj", "262138328850");
    rig.probe = &rapl_probe;
    rig.state = rapl_probe.open(&(struct probe_settings){rig.root, "package-0", &device}, &rig.stream);
    sample_after(0);
    assert_unknown(ROLE_SENSOR_POWER, "rapl-package-0");
    put(RAPL, "energy_uj", "25000000");
    sample_after(2000);
    assert_value(ROLE_SENSOR_POWER, "rapl-package-0", 15);
    assert_value(ROLE_POWER_METER, NULL, 15);
    put(RAPL, "energy_uj", "26000000");
    sample_after(7200000);
    assert_unknown(ROLE_SENSOR_POWER, "rapl-package-0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(load_is_the_busy_share),
        rig_test(a_cpu_leaves_and_returns_without_a_spike),
        rig_test(memory_without_an_estimate),
        rig_test(only_a_rise_of_intels_counter_is_throttling),
        rig_test(the_cpu_time_is_shared_only_while_fresh_and_only_on_this_machine),
        rig_test(rapl_counts_through_a_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
