/* The speed check: which clock is held against what, and how much loss fails a run. */
#include "rig.h"

#include "verdict/obstacles.h"

/* Flags that stay clear, so that only the clock can fail the run. */
static void start_board(const char *family, const char *top_mhz, double mhz)
{
    fact(FACT_BOARD_FAMILY, family);
    fact(FACT_SOC_MAX_MHZ, top_mhz);
    set(ROLE_THROTTLE_HEAT, 0);
    set(ROLE_CPU_LOAD, 1);
    hold_at(10, 45, mhz);
    start_yes();
    set(ROLE_CPU_LOAD, 100);
}

static void start_pi(void)
{
    start_board("raspberry-pi", "2400", 1500);
}

static const struct summary *stop_and_finish(void)
{
    stop_yes();
    set(ROLE_CPU_LOAD, 1);
    hold(5);
    return finish();
}

TEST(a_loss_of_five_percent_is_allowed_and_more_is_not)
{
    start_pi();
    hold_at(10, 60, 2400);
    hold_at(60, 60, 2290);
    assert_verdict(stop_and_finish(), VERDICT_PASS, "no throttling");
    assert_check("speed", VERDICT_PASS, "held the rated 2400 MHz");

    restart();
    start_pi();
    hold_at(10, 60, 2400);
    hold_at(60, 60, 2270);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "slowed");
    assert_int_equal(rig.judgement.full_speed, ANSWER_NO);
    assert_float_equal(rig.summary.speed_lost_percent, 5.4, 0.1);
}

static enum verdict verdict_of_dips(int count, int dip_s, int between_s)
{
    restart();
    start_pi();
    hold_at(30, 60, 2400);
    for (int i = 0; i < count; i++) {
        hold_at(dip_s, 60, 1500);
        hold_at(between_s, 60, 2400);
    }
    stop_and_finish();
    return rig.judgement.verdict;
}

TEST(a_dip_fails_from_fifteen_seconds)
{
    assert_int_equal(verdict_of_dips(1, 13, 60), VERDICT_PASS);
    assert_int_equal(verdict_of_dips(1, 16, 60), VERDICT_FAIL);
}

TEST(frequent_dips_add_up_and_rare_ones_do_not)
{
    assert_int_equal(verdict_of_dips(6, 5, 5), VERDICT_FAIL);
    assert_int_equal(verdict_of_dips(60, 1, 59), VERDICT_PASS);
}

TEST(a_short_load_fails_if_most_of_it_was_slow)
{
    start_pi();
    hold_at(3, 60, 2400);
    hold_at(7, 60, 1500);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "slowed");
}

TEST(no_pass_stands_beside_a_loss_of_over_five_percent)
{
    for (int dip_s = 1; dip_s < 15; dip_s++)
        for (int after_s = 0; after_s <= 60; after_s += 15) {
            restart();
            start_pi();
            hold_at(20, 60, 2400);
            hold_at(dip_s, 60, 600);
            hold_at(after_s, 60, 2400);
            bool lost = stop_and_finish()->speed_lost_percent > 5;
            assert_int_equal(rig.judgement.verdict, lost ? VERDICT_UNKNOWN : VERDICT_PASS);
            assert_int_equal(rig.judgement.full_speed, lost ? ANSWER_UNKNOWN : ANSWER_YES);
            if (dip_s <= 2 || dip_s >= 8)
                assert_int_equal(lost, dip_s >= 8);
        }
    assert_check("speed", VERDICT_UNKNOWN, "for 14 s: too brief to fail");
}

static enum verdict verdict_of_silence(int seconds)
{
    restart();
    start_pi();
    hold_at(100, 60, 2400);
    hold_at(seconds, 60, NAN);
    hold_at(100, 60, 2400);
    stop_and_finish();
    return rig.judgement.verdict;
}

TEST(a_clock_that_is_silent_for_as_long_as_a_slow_down_gives_no_pass)
{
    assert_int_equal(verdict_of_silence(14), VERDICT_PASS);
    assert_int_equal(verdict_of_silence(15), VERDICT_UNKNOWN);
    assert_check("speed", VERDICT_UNKNOWN, "could not be read for 15 s");
}

TEST(a_slow_down_has_one_length)
{
    start_pi();
    hold_at(12, 60, 2400);
    hold_at(18, 60, 400);
    assert_verdict(finish(), VERDICT_FAIL, "for 18 s");
    assert_float_equal(rig.summary.causes[CAUSE_UNKNOWN].seconds, 18, 0.01);

    assert_int_equal(verdict_of_dips(39, 1, 4), VERDICT_FAIL);
    assert_check("speed", VERDICT_FAIL, "for 39 s");
    assert_float_equal(rig.summary.causes[CAUSE_UNKNOWN].seconds, 39, 0.01);

    restart();
    start_pi();
    hold_at(12, 60, 2400);
    set(ROLE_THROTTLE_HEAT, 1);
    hold_at(6, 85, 1500);
    assert_float_equal(finish()->causes[CAUSE_HEAT].seconds, 5, 0.01);
    assert_check("speed", VERDICT_FAIL, "for 5 s");
}

/* Pulses of 2 s, of which one sample in four is late enough to show the clock. */
static void pulse_at(int pulses, double mhz)
{
    for (int i = 0; i < 4 * pulses; i++) {
        bool working = i % 4 < 2;
        set(ROLE_PULSE_AGE, working ? 900.0 + i % 4 * 1000 : NAN);
        set(ROLE_PULSE_SHARE, working ? 100 : 0);
        set(ROLE_CPU_LOAD, working ? 100 : 1);
        hold_at(1, 60, working ? mhz : 1500);
    }
}

static enum verdict verdict_of_slow_pulses(int pulses)
{
    restart();
    fact(FACT_RUN_PULSE_MS, "2000");
    start_pi();
    pulse_at(100, 2400);
    pulse_at(pulses, 1500);
    pulse_at(100, 2400);
    stop_and_finish();
    return rig.judgement.verdict;
}

TEST(a_slow_pulse_counts_for_its_whole_length)
{
    assert_int_equal(verdict_of_slow_pulses(7), VERDICT_PASS);
    assert_int_equal(verdict_of_slow_pulses(8), VERDICT_FAIL);
    assert_check("speed", VERDICT_FAIL, "for 16 s");
}

TEST(an_idle_cluster_does_not_speak_for_one_that_cannot_be_read)
{
    fact_of(FACT_CLUSTER_CPUS, "0", "0-1");
    fact_of(FACT_CLUSTER_CPUS, "2", "2-3");
    fact_of(FACT_CLUSTER_MAX_MHZ, "2", "2400");
    set_of(ROLE_CLUSTER_CLOCK, "0", 408);
    set_of(ROLE_CLUSTER_CLOCK, "2", 2400);
    set_of(ROLE_CPU_LOAD, "0", 100);
    set_of(ROLE_CPU_LOAD, "2", 1);
    set(ROLE_THROTTLE_HEAT, 0);
    hold(1);
    say(EVENT_LOAD_START, "yes", 1);
    set_of(ROLE_CLUSTER_CLOCK, "0", NAN);
    hold(60);
    assert_verdict(stop_and_finish(), VERDICT_UNKNOWN, "could be read for only 0 %");
    assert_true(isnan(rig.summary.speed_lost_percent));
}

TEST(a_board_that_never_gets_there_is_no_pass)
{
    start_board("raspberry-pi", "2400", 600);
    hold_at(60, 50, 600);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "reached only 600 MHz, against the rated 2400 MHz");
    assert_float_equal(rig.summary.speed_lost_percent, 75, 0.1);
}

TEST(a_cold_rockchip_may_run_a_tenth_under_its_advertised_clock)
{
    start_board("rockchip", "2400", 408);
    hold_at(60, 50, 2200);
    assert_verdict(stop_and_finish(), VERDICT_PASS, "no throttling");
    assert_check("speed", VERDICT_PASS, "the 2200 MHz that it ran at when cold");

    restart();
    start_board("rockchip", "2400", 408);
    hold_at(60, 50, 2100);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "never at full speed");

    restart();
    start_pi();
    hold_at(60, 50, 2200);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "never at full speed");
}

TEST(a_request_is_not_given_as_the_clock_that_a_timing_held)
{
    fact(FACT_SOC_CLOCK_SOURCE, "cpufreq");
    start_board("rockchip", "2400", 408);
    fact_of(FACT_CLUSTER_CPUS, "0", "0-3");
    set_of(ROLE_CPU_TIMED_CLOCK, "0", 2232);
    hold_at(60, 50, 2400);
    const struct summary *summary = stop_and_finish();
    assert_float_equal(summary->full_clock_mhz, 2232, 0.1);
    assert_float_equal(summary->sustained_clock_mhz, 2232, 0.1);
}

TEST(an_overclock_that_only_the_firmware_names_must_be_reached)
{
    fact_of(FACT_BOARD_SETTING, "arm_freq", "3000");
    start_pi();
    hold_at(60, 50, 2400);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "only 2400 MHz, against the rated 3000 MHz");
}

TEST(a_load_that_ends_within_the_ramp_shows_nothing)
{
    start_pi();
    hold_at(1, 50, 2400);
    assert_verdict(stop_and_finish(), VERDICT_UNKNOWN, "must last over 1.5 s");

    restart();
    start_pi();
    hold_at(1, 50, 1500);
    assert_float_equal(stop_and_finish()->full_clock_mhz, 2400, 0.1);

    restart();
    start_pi();
    hold_at(3, 50, 2400);
    assert_verdict(stop_and_finish(), VERDICT_PASS, "no throttling");
}

static void count_obstacle(void *count, const char *words)
{
    assert_contains(words, "needs 20 s of load");
    ++*(int *)count;
}

TEST(a_load_too_short_to_time_is_named_at_the_start)
{
    int count = 0;
    hold(1);
    obstacles_find(analysis_model(rig.analysis), so_far(), 20, count_obstacle, &count);
    assert_int_equal(count, 0);
    obstacles_find(analysis_model(rig.analysis), so_far(), 10, count_obstacle, &count);
    assert_int_equal(count, 1);
}

static enum verdict verdict_of_pc(const char *base_mhz, double mhz)
{
    restart();
    fact_of(FACT_CLUSTER_CPUS, "0", "0-3");
    if (base_mhz)
        fact_of(FACT_CLUSTER_BASE_MHZ, "0", base_mhz);
    start_board("intel", "4000", 800);
    hold_at(20, 60, 4000);
    hold_at(60, 70, mhz);
    stop_and_finish();
    return rig.judgement.verdict;
}

TEST(a_pc_owes_its_base_clock_or_else_half_of_its_top_clock)
{
    assert_int_equal(verdict_of_pc("2800", 2800), VERDICT_PASS);
    assert_float_equal(rig.summary.speed_lost_percent, 0, 0.01);
    assert_int_equal(verdict_of_pc("2800", 2500), VERDICT_FAIL);
    assert_int_equal(verdict_of_pc(NULL, 2100), VERDICT_PASS);
    assert_int_equal(verdict_of_pc(NULL, 1800), VERDICT_FAIL);
}

static void run_two_clusters(double little_load, double little_mhz)
{
    restart();
    fact_of(FACT_CLUSTER_CPUS, "0", "0");
    fact_of(FACT_CLUSTER_CPUS, "1", "1");
    fact_of(FACT_CLUSTER_MAX_MHZ, "0", "1800");
    fact_of(FACT_CLUSTER_MAX_MHZ, "1", "2400");
    fact(FACT_CPU_ONLINE, "0-1");
    set(ROLE_THROTTLE_HEAT, 0);
    set_of(ROLE_CLUSTER_CLOCK, "0", 1800);
    set_of(ROLE_CLUSTER_CLOCK, "1", 2400);
    set_of(ROLE_CPU_LOAD, "0", little_load);
    set_of(ROLE_CPU_LOAD, "1", 100);
    set(ROLE_CPU_LOAD, (100 + little_load) / 2);
    say(EVENT_LOAD_START, "yes", little_load > 50 ? 2 : 1);
    hold_at(10, 60, 2400);
    set_of(ROLE_CLUSTER_CLOCK, "0", little_mhz);
    hold(200);
    stop_and_finish();
}

TEST(every_busy_cluster_counts_and_no_idle_one)
{
    run_two_clusters(100, 900);
    assert_check("speed", VERDICT_FAIL, "CPU 0 was more than 5 % under the rated 1800 MHz");
    assert_float_equal(rig.summary.speed_lost_percent, 50, 0.1);

    run_two_clusters(2, 408);
    assert_verdict(&rig.summary, VERDICT_PASS, "no throttling");
}

TEST(a_cap_that_arrives_under_load_fails_however_small)
{
    set_of(ROLE_CLUSTER_CLOCK_CAP, "0", 2400);
    start_pi();
    hold_at(20, 60, 2400);
    set_of(ROLE_CLUSTER_CLOCK_CAP, "0", 2300);
    hold_at(5, 60, 2300);
    assert_verdict(stop_and_finish(), VERDICT_FAIL, "at 2300 of 2400 MHz under load");
}

TEST(a_cpu_that_goes_offline_under_load_fails)
{
    fact(FACT_CPU_ONLINE, "0-3");
    start_pi();
    hold_at(20, 60, 2400);
    fact(FACT_CPU_ONLINE, "0-2");
    hold(20);
    stop_and_finish();
    assert_check("speed", VERDICT_FAIL, "offline");
}

static void run_log_without_a_rated_clock(double celsius)
{
    restart();
    fact(FACT_FILE_FORMAT, "stressberry");
    set(ROLE_CPU_LOAD, 100);
    hold_at(120, celsius, 1000);
    finish();
}

TEST(a_log_passes_on_its_own_best_only_while_it_is_cool)
{
    run_log_without_a_rated_clock(60);
    assert_check("speed", VERDICT_PASS, "its own best of 1000 MHz");
    run_log_without_a_rated_clock(91);
    assert_check("speed", VERDICT_UNKNOWN, "may have been throttled already");
}

TEST(a_score_does_not_stand_while_under_voltage_cannot_be_read)
{
    set(ROLE_THROTTLE_UNDERVOLTAGE, 0);
    start_pi();
    set(ROLE_THROTTLE_UNDERVOLTAGE, NAN);
    hold_at(60, 60, 2400);
    assert_verdict(stop_and_finish(), VERDICT_UNKNOWN, "under-voltage could not be read");
    assert_int_equal(rig.judgement.full_speed, ANSWER_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_loss_of_five_percent_is_allowed_and_more_is_not),
        RIGGED(a_dip_fails_from_fifteen_seconds),
        RIGGED(frequent_dips_add_up_and_rare_ones_do_not),
        RIGGED(a_short_load_fails_if_most_of_it_was_slow),
        RIGGED(no_pass_stands_beside_a_loss_of_over_five_percent),
        RIGGED(a_clock_that_is_silent_for_as_long_as_a_slow_down_gives_no_pass),
        RIGGED(a_slow_down_has_one_length),
        RIGGED(a_slow_pulse_counts_for_its_whole_length),
        RIGGED(an_idle_cluster_does_not_speak_for_one_that_cannot_be_read),
        RIGGED(a_board_that_never_gets_there_is_no_pass),
        RIGGED(a_cold_rockchip_may_run_a_tenth_under_its_advertised_clock),
        RIGGED(a_request_is_not_given_as_the_clock_that_a_timing_held),
        RIGGED(an_overclock_that_only_the_firmware_names_must_be_reached),
        RIGGED(a_load_that_ends_within_the_ramp_shows_nothing),
        RIGGED(a_load_too_short_to_time_is_named_at_the_start),
        RIGGED(a_pc_owes_its_base_clock_or_else_half_of_its_top_clock),
        RIGGED(every_busy_cluster_counts_and_no_idle_one),
        RIGGED(a_cap_that_arrives_under_load_fails_however_small),
        RIGGED(a_cpu_that_goes_offline_under_load_fails),
        RIGGED(a_log_passes_on_its_own_best_only_while_it_is_cool),
        RIGGED(a_score_does_not_stand_while_under_voltage_cannot_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
