/* What earns a pass, what fails, and what cannot be told. */
#include "rig.h"

static void run_cool_pi(unsigned flags)
{
    hold_pi(5, 45, 1500, flags);
    start_yes();
    hold_pi(30, 60, 2400, flags);
}

TEST(clear_flags_under_load_pass_whatever_the_old_history)
{
    run_cool_pi(0x50000);
    stop_yes();
    assert_verdict(finish(), VERDICT_PASS, "no throttling in 30 s of load");
    assert_string_equal(rig.summary.load_names, "yes x4");
}

TEST(throttling_outside_the_load_fails_the_run_but_spoils_no_score)
{
    hold_pi(2, 45, 600, 0x50005);
    run_cool_pi(0x50000);
    stop_yes();
    hold_pi(5, 50, 1500, 0x50000);
    hold_pi(2, 45, 600, 0x50005);
    assert_verdict(finish(), VERDICT_FAIL, "under-voltage");
    assert_false(rig.summary.throttled_under_load);

    restart();
    run_cool_pi(0);
    stop_yes();
    hold_pi(1, 55, 1500, 0x50000); /* a dip in the load's last moment */
    assert_true(finish()->throttled_under_load);
}

TEST(a_clock_that_holds_does_not_stand_in_for_lost_flags)
{
    hold_pi(5, 45, 1500, 0);
    start_yes();
    set(ROLE_THROTTLE_RAW, NAN);
    hold_at(30, 60, 2400);
    stop_yes();
    assert_verdict(finish(), VERDICT_UNKNOWN, "could not be read under load");
}

TEST(a_board_that_may_have_died_does_not_pass)
{
    run_cool_pi(0);
    assert_verdict(so_far(), VERDICT_UNKNOWN, "ends without a stop, under load");
    assert_false(rig.summary.complete);

    restart();
    hold_pi(5, 45, 1500, 0);
    say(EVENT_LOAD_PENDING, "yes", 0);
    assert_verdict(so_far(), VERDICT_UNKNOWN, "as a load started");
}

TEST(idling_proves_nothing)
{
    assert_verdict(so_far(), VERDICT_UNKNOWN, "no readings");
    set(ROLE_CPU_LOAD, 1);
    hold_pi(60, 45, 1500, 0);
    assert_verdict(finish(), VERDICT_UNKNOWN, "no load ran");
}

TEST(throttled_from_the_first_sample_fails)
{
    run_cool_pi(0x50005);
    assert_verdict(finish(), VERDICT_FAIL, "under-voltage from the start");
    assert_true(isnan(rig.summary.first_throttle.after_load_s));
}

TEST(incidents_fail)
{
    static const enum event_kind kinds[] = {EVENT_CUTOFF, EVENT_WRONG_RESULT, EVENT_LOAD_FAILED};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        restart();
        run_cool_pi(0);
        say(kinds[i], "yes", 1);
        assert_verdict(finish(), VERDICT_FAIL, event_infos[kinds[i]].name);
    }
}

TEST(no_sign_either_way_is_unknown)
{
    start_yes();
    hold_at(30, 83, NAN);
    assert_verdict(finish(), VERDICT_UNKNOWN, "it reached 83.0 C");
}

TEST(a_requested_clock_proves_nothing)
{
    fact(FACT_SOC_CLOCK_SOURCE, "cpufreq");
    start_yes();
    hold_at(30, 60, 2400);
    assert_verdict(finish(), VERDICT_UNKNOWN, "no measured clock");
    assert_int_equal(rig.summary.now.throttled[CAUSE_HEAT], ANSWER_UNKNOWN);
}

TEST(the_under_voltage_alarm_says_nothing_of_heat)
{
    set(ROLE_THROTTLE_UNDERVOLTAGE, 0);
    start_yes();
    hold_at(30, 60, NAN);
    assert_verdict(finish(), VERDICT_UNKNOWN, "no flag for heat");
}

TEST(a_board_without_a_detector_says_so)
{
    fact(FACT_BOARD_DETECTS_UNDERVOLTAGE, "no");
    run_cool_pi(0);
    assert_verdict(finish(), VERDICT_PASS, "cannot detect under-voltage");
    assert_true(isnan(rig.summary.causes[CAUSE_UNDERVOLTAGE].seconds));
}

static void lose_the_firmware(void)
{
    set(ROLE_THROTTLE_RAW, NAN);
    hold_at(30, 60, NAN);
}

TEST(flags_must_cover_nearly_all_of_the_load)
{
    run_cool_pi(0);
    lose_the_firmware();
    assert_verdict(finish(), VERDICT_UNKNOWN, "could be read for only 4");
}

TEST(a_clean_history_vouches_for_blind_time)
{
    run_cool_pi(0);
    set(ROLE_THROTTLE_RAW, NAN);
    hold(30);
    hold_pi(1, 60, 2400, 0);
    assert_verdict(finish(), VERDICT_PASS, "no throttling");
}

TEST(an_interrupted_test_is_no_pass)
{
    run_cool_pi(0);
    say(EVENT_INTERRUPTED, "", 0);
    say(EVENT_GAP, "", 7);
    assert_verdict(finish(), VERDICT_UNKNOWN, "ended early");
    assert_int_equal(rig.summary.dropped_samples, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(clear_flags_under_load_pass_whatever_the_old_history),
        RIGGED(throttling_outside_the_load_fails_the_run_but_spoils_no_score),
        RIGGED(a_clock_that_holds_does_not_stand_in_for_lost_flags),
        RIGGED(a_board_that_may_have_died_does_not_pass),
        RIGGED(idling_proves_nothing),
        RIGGED(throttled_from_the_first_sample_fails),
        RIGGED(incidents_fail),
        RIGGED(no_sign_either_way_is_unknown),
        RIGGED(a_requested_clock_proves_nothing),
        RIGGED(the_under_voltage_alarm_says_nothing_of_heat),
        RIGGED(a_board_without_a_detector_says_so),
        RIGGED(flags_must_cover_nearly_all_of_the_load),
        RIGGED(a_clean_history_vouches_for_blind_time),
        RIGGED(an_interrupted_test_is_no_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
