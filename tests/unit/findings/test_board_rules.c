/* The rules about heat and power. */
#include "rig.h"

RIG_TEST(a_healthy_board_has_no_finding)
{
    healthy_pi5();
    set(ROLE_POWER_INPUT, NULL, 4.90);
    set(ROLE_FAN_SPEED, "pwmfan", 0);
    set(ROLE_FAN_DRIVE, "pwmfan", 0);
    fact(FACT_SUPPLY_LAST_RESET, NULL, "enable signal");
    run_for(10);
    assert_codes("");
}

RIG_TEST(the_flags_keep_heat_and_power_apart)
{
    static const struct {
        unsigned flags;
        const char *codes;
    } cases[] = {
        {0x50005, "undervoltage-now"},
        {0xf0008, "heat-now undervoltage-past"},
        {0x50000, "undervoltage-past"},
        {0x20002, "heat-now"},
        {0x40004, "heat-now"},
        {0xe0000, "heat-past"},
        {0x70007, "undervoltage-now heat-now"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stream_begin(&rig.stream, (struct begin){TIME_UNKNOWN});
        healthy_pi5();
        pi_state(70, 1500, cases[i].flags);
        run_for(1);
        assert_codes(cases[i].codes);
    }
}

RIG_TEST(heat_is_timed_from_the_load_and_remembered)
{
    healthy_pi5();
    run_for(5);
    start_load();
    run_for(40);
    pi_state(85.1, 1500, 0xe0006);
    run_for(11);
    assert_string_equal(finding_of("heat-now")->message,
                        "Heat is slowing the CPU, to 1500 of 2400 MHz, at 85.1 C. It began 40 s after the "
                        "load started, at 85.1 C, and lasted 10 s.");
    assert_advises("heat-now", "a larger heatsink");
    pi_state(70, 2400, 0xe0000);
    run_for(1);
    assert_codes("heat-past");
    assert_says("heat-past", "during this run");
}

RIG_TEST(a_dip_in_the_history_bits_is_of_this_run)
{
    healthy_pi5();
    fact(FACT_SUPPLY_MAX_MA, NULL, "3000");
    run_for(2);
    pi_state(56, 2400, 0x50000);
    run_for(1);
    assert_says("undervoltage-past",
                "during this run. It began at 22:43:02, and was over between two readings.");
    assert_says("undervoltage-past", "supply claims 3 A");
    assert_advises("undervoltage-past", "5 A supply");
}

RIG_TEST(the_flag_outranks_a_good_looking_input)
{
    healthy_pi5();
    pi_state(56, 1000, 0x50005);
    run_for(1);
    assert_says("undervoltage-now", "reads 5.07 V, but dips fall between readings");
    assert_advises("undervoltage-now", "cable");
}

RIG_TEST(a_low_input_is_told_before_any_flag_and_only_on_a_pi)
{
    healthy_pi5();
    set(ROLE_POWER_INPUT, NULL, 4.70);
    run_for(1);
    assert_says("input-low", "4.70 V");
    fact(FACT_BOARD_FAMILY, NULL, "rockchip");
    assert_codes("");
}

RIG_TEST(a_meter_on_a_lithium_cell_is_not_a_low_input)
{
    healthy_pi5();
    fact(FACT_POWER_METER_SENSOR, NULL, "ina219");
    set(ROLE_SENSOR_VOLTAGE, "ina219", 3.9);
    set(ROLE_POWER_INPUT, NULL, 3.9);
    run_for(1);
    assert_codes("");
    set(ROLE_SENSOR_VOLTAGE, "ina219", 5.1);
    set(ROLE_POWER_INPUT, NULL, 5.1);
    run_for(1);
    assert_says("input-low", "3.90 V");
}

RIG_TEST(resets_by_the_pmic_are_named)
{
    healthy_pi5();
    run_for(1);
    fact(FACT_SUPPLY_LAST_RESET, NULL, "under-voltage, watchdog");
    assert_codes("brownout-reset watchdog-reset");
    fact(FACT_SUPPLY_LAST_RESET, NULL, "over-voltage, over-temperature");
    assert_codes("protective-reset protective-reset");
}

RIG_TEST(a_board_without_a_detector_says_so)
{
    healthy_pi5();
    fact(FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL, "no");
    run_for(1);
    assert_codes("no-voltage-detector");
    assert_severity("no-voltage-detector", SEVERITY_INFO);
}

RIG_TEST(over_current_is_not_called_under_voltage)
{
    set(ROLE_SOC_TEMP, NULL, 50);
    set(ROLE_THROTTLE_HEAT, NULL, 0);
    set(ROLE_THROTTLE_POWER_COUNT, "oc3", 5);
    run_for(2);
    assert_codes("");
    set(ROLE_THROTTLE_POWER_COUNT, "oc3", 6);
    run_for(1);
    assert_codes("soc-over-current");
}

RIG_TEST(one_reading_shows_a_stalled_fan)
{
    healthy_pi5();
    set(ROLE_FAN_SPEED, "pwmfan", 0);
    set(ROLE_FAN_DRIVE, "pwmfan", 69);
    run_for(1);
    assert_says("fan-stalled", "driven at 69 % but reads 0 rpm");
}

RIG_TEST(a_fan_gets_time_to_start)
{
    healthy_pi5();
    set(ROLE_FAN_SPEED, "pwmfan", 0);
    set(ROLE_FAN_DRIVE, "pwmfan", 0);
    set(ROLE_FAN_DRIVE, "without-tachometer", 100);
    run_for(10);
    set(ROLE_FAN_DRIVE, "pwmfan", 29);
    run_for(2);
    assert_codes("");
    run_for(4);
    assert_severity("fan-stalled", SEVERITY_CRITICAL);
    set(ROLE_FAN_DRIVE, "pwmfan", 0);
    run_for(1);
    assert_says("fan-stalled", "was driven but read 0 rpm for 5 s");
}

RIG_TEST(an_empty_header_on_a_pc_is_no_stalled_fan)
{
    fact(FACT_BOARD_FAMILY, NULL, "intel");
    set(ROLE_SOC_TEMP, NULL, 50);
    set(ROLE_THROTTLE_HEAT, NULL, 0);
    set(ROLE_FAN_SPEED, "fan1", 900);
    set(ROLE_FAN_SPEED, "fan2", 0);
    set(ROLE_FAN_DRIVE, "fan2", 100);
    run_for(10);
    assert_codes("");
    set(ROLE_FAN_SPEED, "fan1", 0);
    run_for(1);
    assert_codes("fan-stalled");
}

RIG_TEST(a_drive_is_judged_by_its_own_limit)
{
    healthy_pi5();
    fact(FACT_DISK_SENSOR, "nvme0n1", "nvme0");
    set(ROLE_TEMP, "nvme0", 84);
    run_for(1);
    assert_codes("");
    fact(FACT_TEMP_LIMIT_C, "nvme0", "83.85");
    assert_severity("drive-hot", SEVERITY_WARNING);
    fact(FACT_TEMP_CRITICAL_C, "nvme0", "84");
    assert_severity("drive-hot", SEVERITY_CRITICAL);
}

RIG_TEST(any_sensor_near_its_critical_temperature_is_named)
{
    healthy_pi5();
    fact(FACT_TEMP_SHUTDOWN_C, "npu-thermal", "115");
    set(ROLE_TEMP, "npu-thermal", 104);
    set(ROLE_TEMP, "vrm", 113);
    run_for(1);
    assert_codes("");
    set(ROLE_TEMP, "npu-thermal", 113);
    run_for(1);
    assert_severity("sensor-hot", SEVERITY_WARNING);
    assert_says("sensor-hot", "npu-thermal is at 113.0 C, and shuts the board down at 115 C");
    set(ROLE_TEMP, "npu-thermal", 60);
    fact(FACT_TEMP_CRITICAL_C, "vrm", "110");
    run_for(1);
    assert_severity("sensor-hot", SEVERITY_CRITICAL);
    assert_says("sensor-hot", "vrm is at 113.0 C, and its critical temperature is 110 C");
    fact(FACT_DISK_SENSOR, "sda", "vrm");
    assert_codes("drive-hot");
}

RIG_TEST(only_a_cluster_below_its_own_maximum_is_capped)
{
    healthy_pi5();
    fact(FACT_CLUSTER_MAX_MHZ, "0", "1416");
    fact(FACT_CLUSTER_MAX_MHZ, "4", "2400");
    fact(FACT_CLUSTER_CPUS, "4", "4-7");
    set(ROLE_CLUSTER_CLOCK_CAP, "0", 1416);
    set(ROLE_CLUSTER_CLOCK_CAP, "4", 1008);
    run_for(1);
    assert_codes("clock-capped");
    assert_says("clock-capped", "CPUs 4-7 to 1008 of 2400 MHz");
}

RIG_TEST(an_overclock_is_only_noted)
{
    healthy_pi5();
    fact(FACT_BOARD_OVERCLOCK, NULL, "arm_freq 2800, stock 2400");
    run_for(1);
    assert_severity("overclocked", SEVERITY_INFO);
}

RIG_TEST(unknown_throttling_says_how_to_see_it)
{
    fact(FACT_THROTTLE_HINT, NULL, "join the video group");
    fact(FACT_SOC_THROTTLE_C, NULL, "80");
    set(ROLE_SOC_TEMP, NULL, 60);
    set(ROLE_SOC_CLOCK, NULL, 2400);
    run_for(1);
    assert_codes("throttle-unknown");
    assert_advises("throttle-unknown", "video group");
}

RIG_TEST(heat_past_the_limit_is_told_even_without_flags)
{
    set(ROLE_SOC_TEMP, NULL, 84);
    run_for(1);
    assert_severity("at-throttle-temp", SEVERITY_INFO);
    fact(FACT_SOC_THROTTLE_C, NULL, "80");
    assert_severity("at-throttle-temp", SEVERITY_WARNING);
}

RIG_TEST(a_silent_sensor_differs_from_none)
{
    run_for(1);
    assert_says("no-soc-sensor", "no cut-off");
    fact(FACT_SOC_SENSOR, NULL, "cpu-thermal");
    assert_severity("no-soc-sensor", SEVERITY_WARNING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_healthy_board_has_no_finding),
        rig_test(the_flags_keep_heat_and_power_apart),
        rig_test(heat_is_timed_from_the_load_and_remembered),
        rig_test(a_dip_in_the_history_bits_is_of_this_run),
        rig_test(the_flag_outranks_a_good_looking_input),
        rig_test(a_low_input_is_told_before_any_flag_and_only_on_a_pi),
        rig_test(a_meter_on_a_lithium_cell_is_not_a_low_input),
        rig_test(resets_by_the_pmic_are_named),
        rig_test(a_board_without_a_detector_says_so),
        rig_test(over_current_is_not_called_under_voltage),
        rig_test(one_reading_shows_a_stalled_fan),
        rig_test(a_fan_gets_time_to_start),
        rig_test(an_empty_header_on_a_pc_is_no_stalled_fan),
        rig_test(a_drive_is_judged_by_its_own_limit),
        rig_test(any_sensor_near_its_critical_temperature_is_named),
        rig_test(only_a_cluster_below_its_own_maximum_is_capped),
        rig_test(an_overclock_is_only_noted),
        rig_test(unknown_throttling_says_how_to_see_it),
        rig_test(heat_past_the_limit_is_told_even_without_flags),
        rig_test(a_silent_sensor_differs_from_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
