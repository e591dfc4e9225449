/* The real probes behind the real sampler, on boards that change from tick to tick. */
#include "probes/cpu_set.h"
#include "probes/devices/hotplug.h"
#include "sampler_rig.h"

#define ZONE "/sys/class/thermal/thermal_zone0"
#define COOLER "/sys/class/thermal/cooling_device0"
#define POLICY CPU_FOLDER "/cpufreq/policy0"

static void a_failed_read_is_a_gap(void **state)
{
    (void)state;
    put_zone(0, "cpu-thermal", 50000);
    put_zone(1, "gpu-thermal", 55000);
    open_sampler(NULL, 0);
    size_t columns = rig.stream.model.series_count;
    static const char *const failures[] = {"", "garbage", "-256000", "400000"};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        put(ZONE, "temp", "%s", failures[i]);
        tick();
        assert_unknown(ROLE_SOC_TEMP, NULL);
        assert_fact(FACT_SOC_SENSOR, NULL, "cpu-thermal");
        assert_value(ROLE_TEMP, "gpu-thermal", 55);
        put(ZONE, "temp", "-20000");
        tick();
        assert_value(ROLE_SOC_TEMP, NULL, -20);
    }
    assert_int_equal(rig.stream.model.series_count, columns);
}

static void the_hottest_of_equals_is_the_headline(void **state)
{
    (void)state;
    put_zone(0, "bigcore0-thermal", 50000);
    put_zone(1, "littlecore-thermal", 49000);
    put_zone(2, "gpu-thermal", 90000);
    open_sampler(NULL, 0);
    put_zone(1, "littlecore-thermal", 50500);
    tick();
    assert_fact(FACT_SOC_SENSOR, NULL, "bigcore0-thermal");
    put_zone(1, "littlecore-thermal", 80000);
    repeat_until(watch(), value_of(ROLE_SOC_TEMP, NULL) == 80000);
    assert_fact(FACT_SOC_SENSOR, NULL, "littlecore-thermal");
}

static void a_cpu_sensor_that_wakes_late_takes_over(void **state)
{
    (void)state;
    put_zone(0, "cpu-thermal", -256000);
    put_zone(1, "ddr-thermal", 45000);
    open_sampler(NULL, 0);
    assert_fact(FACT_SOC_SENSOR, NULL, "ddr-thermal");
    put_zone(0, "cpu-thermal", 40000);
    tick();
    assert_value(ROLE_SOC_TEMP, NULL, 40);
}

static void plug_chip(const char *entry, const char *place, int millidegrees)
{
    put(place, "name", "tmp102");
    put(place, "temp1_input", "%d", millidegrees);
    put_link("/sys/class/hwmon", entry, place);
}

static void chips_keep_their_names_as_they_come_and_go(void **state)
{
    (void)state;
    plug_chip("hwmon0", "/sys/devices/a/hwmon0", 21000);
    plug_chip("hwmon1", "/sys/devices/b/hwmon1", 22000);
    open_sampler(NULL, 0);
    take_away("/sys/class/hwmon", "hwmon0");
    tick_within(10000, ALL_THE_TIME_MS);
    assert_unknown(ROLE_TEMP, "tmp102");
    assert_value(ROLE_TEMP, "tmp102-2", 22);

    plug_chip("hwmon5", "/sys/devices/a/hwmon5", 23000);
    tick_within(10000, ALL_THE_TIME_MS);
    assert_value(ROLE_TEMP, "tmp102", 23);
    tick();
    assert_value(ROLE_TEMP, "tmp102", 23);
    assert_value(ROLE_TEMP, "tmp102-2", 22);
    assert_fact(FACT_SOC_SENSOR, NULL, "");
}

static void sensors_are_searched_for_only_after_a_device_event(void **state)
{
    (void)state;
    put("/sys/kernel", "uevent_seqnum", "700");
    plug_chip("hwmon0", "/sys/devices/a/hwmon0", 21000);
    open_sampler(NULL, 0);
    plug_chip("hwmon1", "/sys/devices/b/hwmon1", 22000);
    for (int i = 0; i < 3; i++)
        tick_within(10000, ALL_THE_TIME_MS);
    assert_int_equal(model_find(&rig.stream.model, ROLE_TEMP, "tmp102-2"), -1);

    put("/sys/kernel", "uevent_seqnum", "701");
    repeat_until(tick_within(10000, ALL_THE_TIME_MS), value_of(ROLE_TEMP, "tmp102-2") == 22000);
}

static void a_device_that_raises_no_event_is_found_within_a_minute(void **state)
{
    (void)state;
    struct bus_watch events;
    put("/sys/kernel", "uevent_seqnum", "700");
    bus_watch_start(&events, rig.root, NULL);
    int searches = 0;
    for (int64_t ms = 0; ms <= 60000; ms += 5000)
        searches += bus_watch_due(&events, ms);
    assert_int_equal(searches, 2);

    take_away("/sys/kernel", "uevent_seqnum");
    for (int64_t ms = 65000; ms <= 80000; ms += 5000)
        assert_true(bus_watch_due(&events, ms));
    bus_watch_stop(&events);
}

static void put_policy(int first, const char *cpus, int mhz, int max_mhz)
{
    char folder[64];
    text_format(folder, sizeof folder, CPU_FOLDER "/cpufreq/policy%d", first);
    put(folder, "related_cpus", "%s", cpus);
    put(folder, "scaling_cur_freq", "%d000", mhz);
    put(folder, "cpuinfo_max_freq", "%d000", max_mhz);
}

static void put_cooler(int step, int transitions)
{
    put(COOLER, "type", "cpufreq-cpu0");
    put(COOLER, "cur_state", "%d", step);
    put(COOLER "/stats", "total_trans", "%d", transitions);
}

static void a_new_flag_brings_the_clock_with_it(void **state)
{
    (void)state;
    put_policy(0, "0 1", 1800, 1800);
    put_cooler(0, 8);
    open_sampler(NULL, 0);
    assert_value(ROLE_THROTTLE_HEAT, NULL, 0);
    put_policy(0, "0 1", 1200, 1800);
    put_cooler(2, 9);
    repeat_until(watch(), value_of(ROLE_THROTTLE_HEAT, NULL) == 1 && value_of(ROLE_SOC_CLOCK, NULL) == 1200);
}

static void counts_cooling_that_no_reading_saw(void **state)
{
    (void)state;
    static const int steps[][3] = {{0, 8, 0}, {1, 9, 0}, {0, 10, 0}, {0, 10, 0}, {0, 12, 1}};
    put_cooler(0, 8);
    open_sampler(NULL, 0);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        put_cooler(steps[i][0], steps[i][1]);
        tick();
        assert_value(ROLE_THROTTLE_HEAT, NULL, steps[i][0]);
        assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq-cpu0", steps[i][2]);
    }
}

static void dip(int slow_ticks, int millidegrees)
{
    put(POLICY "/stats", "time_in_state", "600000 500\n1200000 %d\n1800000 %d", slow_ticks,
        (int)rig.stream.now_ms);
    put_zone(0, "soc-thermal", millidegrees);
    if (source)
        tick();
}

static void a_dip_counts_only_when_hot_and_fully_loaded(void **state)
{
    (void)state;
    put(CPU_FOLDER, "online", "0-1");
    put(ZONE, "trip_point_0_type", "passive");
    put(ZONE, "trip_point_0_temp", "85000");
    put_policy(0, "0 1", 1800, 1800);
    put_cooler(0, 0);
    dip(0, 84000);
    open_sampler(NULL, 0);
    dip(50, 84000);
    stream_event(&rig.stream, EVENT_LOAD_START, "yes", 2, "started");
    dip(100, 84000); /* the governor was still on its way up */
    dip(150, 50000);
    dip(150, 84000);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq", 0);
    dip(180, 84000);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq", 1);
    stream_event(&rig.stream, EVENT_LOAD_STOP, "yes", 0, "stopped");
    dip(250, 84000);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq", 1);
}

static void no_dips_are_no_proof_of_health(void **state)
{
    (void)state;
    put_policy(0, "0", 1800, 1800);
    dip(0, 84000);
    open_sampler(NULL, 0);
    stream_event(&rig.stream, EVENT_LOAD_START, "yes", 1, "started");
    dip(0, 84000);
    assert_unknown(ROLE_THROTTLE_HEAT_COUNT, "cpufreq");
    dip(30, 84000);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq", 0);
    dip(30, 84000);
    assert_value(ROLE_THROTTLE_HEAT_COUNT, "cpufreq", 1);
}

static void the_headline_follows_the_fastest_cluster_online(void **state)
{
    (void)state;
    put(CPU_FOLDER, "online", "0-5");
    put_policy(0, "0 1 2 3", 1416, 1416);
    put_policy(4, "4 5", 408, 1800);
    open_sampler(NULL, 0);
    assert_value(ROLE_SOC_CLOCK, NULL, 408);
    put(CPU_FOLDER, "online", "0-3");
    tick();
    assert_value(ROLE_SOC_CLOCK, NULL, 1416);
    assert_fact(FACT_SOC_MAX_MHZ, NULL, "1416");
    assert_unknown(ROLE_CLUSTER_CLOCK, "4");
}

static void start_burning(void)
{
    open_sampler(NULL, 0);
    stream_event(&rig.stream, EVENT_LOAD_START, "burn", 2, "started");
    stream_put(&rig.stream, ROLE_BURN_CLOCK, "0", 2900);
    stream_put(&rig.stream, ROLE_BURN_CLOCK, "1", 3100);
    tick();
}

static void the_burn_load_gives_a_clock_where_nothing_else_does(void **state)
{
    (void)state;
    start_burning();
    assert_value(ROLE_SOC_CLOCK, NULL, 3100);
    assert_fact(FACT_SOC_CLOCK_SOURCE, NULL, "burn");
    stream_event(&rig.stream, EVENT_LOAD_STOP, "burn", 0, "stopped");
    tick();
    assert_unknown(ROLE_SOC_CLOCK, NULL);
    close_sampler();

    put_policy(0, "0 1", 1800, 1800);
    start_burning();
    assert_value(ROLE_SOC_CLOCK, NULL, 1800);
    const struct model *model = &rig.stream.model;
    assert_int_equal(model->series[model_find(model, ROLE_SOC_CLOCK, NULL)].origin, ORIGIN_DECLARED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sampler_test(a_failed_read_is_a_gap),
        sampler_test(the_hottest_of_equals_is_the_headline),
        sampler_test(a_cpu_sensor_that_wakes_late_takes_over),
        sampler_test(chips_keep_their_names_as_they_come_and_go),
        sampler_test(sensors_are_searched_for_only_after_a_device_event),
        sampler_test(a_device_that_raises_no_event_is_found_within_a_minute),
        sampler_test(a_new_flag_brings_the_clock_with_it),
        sampler_test(counts_cooling_that_no_reading_saw),
        sampler_test(a_dip_counts_only_when_hot_and_fully_loaded),
        sampler_test(no_dips_are_no_proof_of_health),
        sampler_test(the_headline_follows_the_fastest_cluster_online),
        sampler_test(the_burn_load_gives_a_clock_where_nothing_else_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
