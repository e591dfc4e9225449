#include "rig.h"

static void assert_state(const char *text, enum tone tone)
{
    struct words line = describe_state(rig.model, &rig.summary);
    assert_string_equal(line.text, text);
    assert_int_equal(line.tone, tone);
}

RIG_TEST(the_line_follows_a_run)
{
    healthy_pi5();
    run_for(0);
    assert_state("Waiting for the first reading", TONE_UNKNOWN);
    run_for(5);
    assert_state("Not throttled", TONE_GOOD);
    start_load();
    run_for(10);
    assert_state("Not throttled after 9 s of load", TONE_GOOD);
    run_for(30);
    pi_state(85.1, 1500, 0xe0006);
    run_for(3);
    assert_state("THROTTLED by heat: began 40 s after the load, at 85.1 C (from 56.0)", TONE_BAD);
    pi_state(79, 2400, 0xe0000);
    run_for(1);
    assert_contains(describe_state(rig.model, &rig.summary).text, "Not throttled; ");
    assert_contains(describe_state(rig.model, &rig.summary).text, "heat throttling earlier");
    pi_state(84, 1500, 0xe0006);
    run_for(1);
    assert_state("THROTTLED by heat: began 40 s after the load, at 85.1 C (from 56.0)", TONE_BAD);
}

RIG_TEST(the_hint_to_burn_goes_once_burn_runs)
{
    fact(FACT_THROTTLE_HINT, NULL, "run the burn load");
    run_for(3);
    assert_state("Throttling unknown: run the burn load", TONE_UNKNOWN);
    event(EVENT_LOAD_START, "burn", 1, "burn x1 started");
    set(ROLE_BURN_CLOCK, "0", 2000);
    run_for(2);
    assert_state("Throttling unknown: no flags; timing the clock", TONE_UNKNOWN);
    run_for(60);
    assert_state("Throttling unknown: no flags, but the timed clock is steady", TONE_UNKNOWN);
}

RIG_TEST(under_voltage_is_named_and_heat_is_not)
{
    healthy_pi5();
    run_for(2);
    pi_state(56, 1000, 0x50005);
    set(ROLE_POWER_INPUT, NULL, 4.61);
    run_for(1);
    assert_state("THROTTLED by under-voltage: began at 22:43:02, input 4.61 V", TONE_BAD);
    pi_state(85, 1000, 0x70007);
    run_for(1);
    assert_state("THROTTLED by heat and under-voltage, at 85.0 C, input 4.61 V", TONE_BAD);
}

RIG_TEST(unknown_is_never_good)
{
    set(ROLE_SOC_TEMP, NULL, 56);
    set(ROLE_SOC_CLOCK, NULL, 2400);
    fact(FACT_THROTTLE_HINT, NULL,
         "/dev/vcio_gencmd may not be opened by this user; join the video group and log in again");
    run_for(1);
    assert_state("Throttling unknown: join the video group and log in again", TONE_UNKNOWN);
    fact(FACT_THROTTLE_HINT, NULL,
         "join the video group (sudo usermod -aG video $USER) and log in again, or run as root");
    assert_state("Throttling unknown: join the video group and log in again, or run as root", TONE_UNKNOWN);
    set(ROLE_THROTTLE_UNDERVOLTAGE, NULL, 0);
    run_for(1);
    assert_state("Heat throttling unknown, voltage good: join the video group and log in again",
                 TONE_UNKNOWN);

    assert_string_equal(describe_pi_flag(rig.model, PI_FLAG_CAPPED).text, "unknown");
}

RIG_TEST(an_inferred_count_of_zero_is_no_flag)
{
    struct series dips = {
        .id = "throttle.heat_count[cpufreq]", .kind = KIND_COUNTER, .origin = ORIGIN_INFERRED};
    stream_set(&rig.stream, stream_declare(&rig.stream, &dips), 0);
    run_for(2);
    assert_state("Throttling unknown", TONE_UNKNOWN);
}

RIG_TEST(a_log_without_flags_is_only_inferred)
{
    fact(FACT_FILE_FORMAT, NULL, "bcmstat");
    set(ROLE_SOC_TEMP, NULL, 56);
    set(ROLE_SOC_CLOCK, NULL, 1200);
    run_for(1);
    assert_state("Not throttled (inferred)", TONE_PLAIN);
}

RIG_TEST(a_clear_bit_proves_nothing_without_a_detector)
{
    healthy_pi5();
    fact(FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL, "no");
    run_for(1);
    assert_state("No heat throttling, voltage unknown", TONE_PLAIN);
    assert_string_equal(describe_pi_flag(rig.model, PI_FLAG_UNDERVOLTAGE).text, "cannot detect");
}

RIG_TEST(every_line_fits_and_shouts_only_while_throttled)
{
    healthy_pi5();
    run_for(1);
    start_load();
    rig.stream.now_ms += INT64_C(4000000);
    event(EVENT_WRONG_RESULT, "cpu2", 0, "wrong result on cpu2");
    for (unsigned flags = 0; flags < 64; flags++) {
        pi_state(100.5, 1500, (flags & 15) | 0xf0000);
        run_for(1);
        rig.summary.forecast.throttle_in_s = 7000;
        struct words line = describe_state(rig.model, &rig.summary);
        assert_in_range(strlen(line.text), 1, 78);
        assert_int_equal(strstr(line.text, "THROTTLED") != NULL, (flags & 15) != 0);
    }
}

RIG_TEST(a_forecast_is_rounded_and_fits_a_narrow_screen)
{
    healthy_pi5();
    run_for(1);
    assert_string_equal(describe_forecast(&rig.summary).text, "");
    rig.summary.forecast.heading_c = 69.6;
    assert_state("Not throttled; heading for about 70 C", TONE_GOOD);
    rig.summary.forecast.throttle_in_s = 36.2;
    assert_state("Not throttled; throttles in about 35 s", TONE_WARNING);
    rig.summary.forecast.throttle_in_s = 0.4;
    assert_string_equal(describe_forecast(&rig.summary).text, "throttles in about 5 s");
    rig.summary.forecast.throttle_in_s = 250;
    assert_string_equal(describe_forecast(&rig.summary).text, "throttles in about 4 min");
}

RIG_TEST(flags_are_now_or_earlier)
{
    healthy_pi5();
    pi_state(84, 1500, 0xb0008);
    run_for(1);
    assert_string_equal(describe_pi_flag(rig.model, PI_FLAG_SOFT_LIMIT).text, "NOW");
    assert_string_equal(describe_pi_flag(rig.model, PI_FLAG_UNDERVOLTAGE).text, "earlier");
    assert_string_equal(describe_pi_flag(rig.model, PI_FLAG_THROTTLED).text, "no");
}

RIG_TEST(boards_and_devices_read_as_one_line)
{
    assert_string_equal(describe_board(rig.model).text, "Unknown board");
    healthy_pi5();
    pcie_device("0001:01:00.0", "storage", (double[]){2, 1, 4, 4, 2, 1});
    fact(FACT_DISK_BUS, "nvme0n1", "pcie");
    fact(FACT_DISK_LINK, "nvme0n1", "0001:01:00.0");
    fact(FACT_DISK_SENSOR, "nvme0n1", "nvme0");
    fact(FACT_DISK_BUS, "sda", "unknown");
    fact(FACT_USB_DRIVER, "2-1", "uas");
    set(ROLE_DISK_READ, "nvme0n1", 385.2);
    set(ROLE_DISK_WRITE, "nvme0n1", 0);
    set(ROLE_TEMP, "nvme0", 40.85);
    set(ROLE_USB_SPEED, "2-1", 5000);
    set(ROLE_USB_DECLARED, "2-1", 896);
    set(ROLE_USB_DECLARED, NULL, 896);
    set(ROLE_USB_BUDGET, NULL, 600);
    run_for(1);
    assert_string_equal(describe_board(rig.model).text, "Raspberry Pi 5 Model B 8GB");
    assert_string_equal(describe_disk(rig.model, "nvme0n1").text,
                        "nvme0n1, PCIe Gen2 x1, 385 of 500 MB/s, 40.9 C");
    assert_string_equal(describe_disk(rig.model, "sda").text, "sda");
    assert_string_equal(describe_usb_device(rig.model, "2-1").text, "5000 Mb/s, declares 896 mA, uas");
    assert_string_equal(describe_usb_budget(rig.model).text, "declare 896 of 600 mA");
    assert_int_equal(describe_usb_budget(rig.model).tone, TONE_WARNING);
}

RIG_TEST(dates_are_those_of_the_board)
{
    static const struct {
        struct begin begin;
        const char *text;
    } cases[] = {
        {{INT64_C(1772401380123), 3600}, "2026-03-01T22:43:00.123+01:00"},
        {{INT64_C(1709251200000), -12600}, "2024-02-29T20:30:00.000-03:30"},
        {{INT64_C(4107542400000), 0}, "2100-03-01T00:00:00.000+00:00"},
        {{0, -3600}, "1969-12-31T23:00:00.000-01:00"},
        {{TIME_UNKNOWN, 0}, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stream_begin(&rig.stream, cases[i].begin);
        assert_string_equal(describe_date(rig.model, 0).text, cases[i].text);
    }
    stream_begin(&rig.stream, (struct begin){45865000});
    fact(FACT_FILE_FORMAT, NULL, "bcmstat");
    assert_string_equal(describe_date(rig.model, 0).text, "12:44:25.000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_line_follows_a_run),
        rig_test(the_hint_to_burn_goes_once_burn_runs),
        rig_test(under_voltage_is_named_and_heat_is_not),
        rig_test(unknown_is_never_good),
        rig_test(an_inferred_count_of_zero_is_no_flag),
        rig_test(a_log_without_flags_is_only_inferred),
        rig_test(a_clear_bit_proves_nothing_without_a_detector),
        rig_test(every_line_fits_and_shouts_only_while_throttled),
        rig_test(a_forecast_is_rounded_and_fits_a_narrow_screen),
        rig_test(flags_are_now_or_earlier),
        rig_test(boards_and_devices_read_as_one_line),
        rig_test(dates_are_those_of_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
