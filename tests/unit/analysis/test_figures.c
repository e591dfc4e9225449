/* Temperatures, clocks, watts, settling and steps. */
#include "rig.h"

TEST(a_test_gives_the_reviewers_figures)
{
    fact(FACT_RUN_AMBIENT_C, "22");
    set(ROLE_POWER_METER, 3.6);
    set(ROLE_POWER_ESTIMATE, 3);
    set(ROLE_POWER_INPUT, 5.1);
    hold_pi(30, 56, 1500, 0);
    start_yes();
    stream_sample(&rig.stream, true);
    set(ROLE_POWER_METER, 10);
    set(ROLE_POWER_INPUT, 4.9);
    hold_pi(40, 80, 2400, 0);
    set(ROLE_POWER_METER, 8);
    hold_pi(10, 85.5, 1600, 0x80008);
    hold_pi(190, 85, 1800, 0x80008);
    stop_yes();
    set(ROLE_POWER_METER, 3.6);
    hold_pi(2, 84, 1500, 0x80008);
    hold_pi(58, 60, 1500, 0x80000);

    const struct summary *summary = finish();
    assert_near(summary->duration_s, 329, 0);
    assert_near(summary->idle_temp_c, 56, 0.01);
    assert_near(summary->peak_temp_c, 85.5, 0);
    assert_near(summary->rise_over_ambient_c, 63, 0.01);
    assert_int_equal(summary->settled, ANSWER_YES);
    assert_near(summary->lowest_clock_mhz, 1600, 0);
    assert_near(summary->sustained_clock_mhz, 1800, 0.01);
    assert_near(summary->speed_lost_percent, 25, 0.01);
    assert_int_equal(summary->watts_source, WATTS_METER);
    assert_near(summary->idle_watts, 3.6, 0.01);
    assert_near(summary->peak_watts, 10, 0);
    assert_near(summary->sustained_watts, 8, 0.01);
    assert_near(summary->energy_wh, (89 * 3.6 + 400 + 1600) / 3600, 0.001);
    assert_near(summary->lowest_input_v, 4.9, 0);
}

TEST(what_was_never_read_is_unknown)
{
    start_yes();
    hold(200);
    const struct summary *summary = finish();
    const double figures[] = {
        summary->idle_temp_c,         summary->peak_temp_c,    summary->loaded_temp_c,
        summary->lowest_clock_mhz,    summary->full_clock_mhz, summary->energy_wh,
        summary->sustained_clock_mhz, summary->peak_watts,     summary->speed_lost_percent};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        assert_true(isnan(figures[i]));
    assert_int_equal(summary->settled, ANSWER_UNKNOWN);
}

TEST(a_board_that_never_reached_full_speed_is_held_to_its_rating)
{
    fact(FACT_SOC_MAX_MHZ, "2000");
    start_yes();
    hold_pi(10, 50, 600, 0x50005);
    assert_near(so_far()->speed_lost_percent, 70, 0.01);
}

TEST(the_widest_power_sensor_stands_for_the_board)
{
    set_of(ROLE_SENSOR_POWER, "core", 20);
    set_of(ROLE_SENSOR_POWER, "package-0", 30);
    set_of(ROLE_DISK_READ, "sda", 100);
    set_of(ROLE_DISK_READ, "sdb", NAN);
    set_of(ROLE_DISK_READ, "sdc", 5);
    hold(2);
    assert_near(so_far()->now.watts, 30, 0);
    assert_near(rig.summary.now.disk_read_mbps, 105, 0);
}

static enum answer settled_after(int seconds, double rise_c, double tau_s)
{
    restart();
    hold_at(10, 40, 600);
    start_yes();
    drift(10, 45, 2);
    drift(seconds, 45 + rise_c, tau_s);
    stop_yes();
    drift(30, 40, 10);
    return so_far()->settled;
}

TEST(a_heavy_cooler_still_rising_has_not_settled)
{
    assert_int_equal(settled_after(300, 10, 900), ANSWER_NO);
    assert_int_equal(settled_after(300, 25, 150), ANSWER_NO);
    assert_int_equal(settled_after(900, 8, 1500), ANSWER_NO); /* 0.2 C a minute, with 4.4 C to go */
    assert_int_equal(settled_after(4000, 10, 900), ANSWER_YES);
    assert_int_equal(settled_after(300, 25, 60), ANSWER_YES);
    assert_int_equal(settled_after(20, 0, 60), ANSWER_UNKNOWN);
}

TEST(steady_means_level_since_the_last_change)
{
    hold_at(1, 70, 600);
    drift(120, 45, 100);
    assert_int_equal(analysis_steady(rig.analysis), ANSWER_NO);
    drift(900, 45, 100);
    assert_int_equal(analysis_steady(rig.analysis), ANSWER_YES);
    start_yes();
    hold(5);
    assert_int_equal(analysis_steady(rig.analysis), ANSWER_UNKNOWN);
}

TEST(a_moments_load_does_not_replace_a_long_one)
{
    start_yes();
    hold_at(200, 70, 2400);
    stop_yes();
    hold_at(100, 45, 1500);
    start_yes();
    hold_at(3, 50, 2400);
    assert_near(so_far()->loaded_temp_c, 70, 0.01);
}

TEST(each_number_of_workers_is_a_step)
{
    say(EVENT_LOAD_START, "yes", 1);
    say(EVENT_LOAD_START, "disk", 0);
    hold_pi(60, 65, 2400, 0);
    say(EVENT_LOAD_CHANGE, "yes", 2);
    hold_pi(20, 85, 1500, 0x80008);
    stop_yes();
    say(EVENT_LOAD_STOP, "disk", 0);
    hold_pi(20, 60, 1500, 0x80000);

    const struct load_step *steps = so_far()->steps;
    assert_int_equal(rig.summary.step_count, 2);
    assert_true(steps[0].workers == 1 && !steps[0].throttled && steps[1].workers == 2 && steps[1].throttled);
    assert_near(steps[0].seconds, 60, 0);
    assert_near(steps[1].end_temp_c, 85, 0);
    assert_near(rig.summary.loaded_temp_c, 85, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_test_gives_the_reviewers_figures),
        RIGGED(what_was_never_read_is_unknown),
        RIGGED(a_board_that_never_reached_full_speed_is_held_to_its_rating),
        RIGGED(the_widest_power_sensor_stands_for_the_board),
        RIGGED(a_heavy_cooler_still_rising_has_not_settled),
        RIGGED(steady_means_level_since_the_last_change),
        RIGGED(a_moments_load_does_not_replace_a_long_one),
        RIGGED(each_number_of_workers_is_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
