/* The rules about how a run went, and about its record. */
#include "rig.h"

RIG_TEST(a_board_that_died_is_a_result)
{
    healthy_pi5();
    run_for(1);
    start_load();
    run_for(39);
    set(ROLE_POWER_INPUT, NULL, 4.61);
    run_for(1);
    assert_codes("input-low");
    rig.scope = FINDINGS_FINAL;
    assert_says("ended-without-stop", "ends without a stop after 22:43:40; last input 4.61 V, under load");
    assert_advises("ended-without-stop", "suspect the supply");
    event(EVENT_END, NULL, 0, "end");
    assert_null(strstr(codes(), "ended-without-stop"));
}

RIG_TEST(a_board_may_die_as_its_load_starts)
{
    healthy_pi5();
    run_for(3);
    event(EVENT_LOAD_PENDING, "yes", 0, "starting yes");
    rig.scope = FINDINGS_FINAL;
    assert_says("ended-without-stop", "as a load was starting");
}

RIG_TEST(a_recording_may_end_before_its_first_sample)
{
    rig.scope = FINDINGS_FINAL;
    assert_codes("ended-without-stop");
    assert_says("ended-without-stop", "before its first sample");
}

RIG_TEST(another_tools_log_needs_no_end_record)
{
    fact(FACT_FILE_FORMAT, NULL, "stressberry");
    set(ROLE_SOC_TEMP, NULL, 50);
    run_for(3);
    rig.scope = FINDINGS_FINAL;
    assert_codes("throttle-unknown");
}

RIG_TEST(now_means_the_end_of_a_finished_run)
{
    healthy_pi5();
    pi_state(85, 1500, 0xe0006);
    run_for(3);
    event(EVENT_END, NULL, 0, "end");
    rig.scope = FINDINGS_FINAL;
    assert_says("heat-now", "At the end");
}

RIG_TEST(incidents_keep_their_words)
{
    healthy_pi5();
    fact(FACT_RUN_CUTOFF_C, NULL, "55");
    run_for(1);
    event(EVENT_LOAD_FAILED, "command", 2, "make failed after 3 s: exit status 2");
    event(EVENT_CUTOFF, "heat", 0, "cut-off: 56.0 C has reached the limit of 55 C; loads stopped");
    event(EVENT_WRONG_RESULT, "cpu2", 0, "wrong result on cpu2");
    event(EVENT_WRONG_RESULT, "cpu3", 0, "wrong result on cpu3");
    assert_codes("wrong-result cutoff load-failed");
    assert_says("wrong-result", "wrong result on cpu2. It happened twice.");
    assert_says("cutoff", "cut-off acted: 56.0 C has reached");
    assert_advises("cutoff", "cooling");
    assert_says("load-failed", "exit status 2");
    fact(FACT_RUN_CUTOFF_C, NULL, "95");
    assert_advises("cutoff", "cooling of that part");
}

RIG_TEST(a_silent_sensor_is_not_blamed_on_the_cooling)
{
    healthy_pi5();
    fact(FACT_RUN_CUTOFF_C, NULL, "95");
    run_for(1);
    event(EVENT_CUTOFF, "sensor", 0, "cut-off: the SoC sensor has been stale for 3 s; loads stopped");
    assert_advises("cutoff", "could not be watched");
}

RIG_TEST(a_temperature_still_rising_is_not_final)
{
    healthy_pi5();
    run_for(5);
    start_load();
    for (int second = 0; second < 300; second++) {
        set(ROLE_SOC_TEMP, NULL, 56 + second * 0.05);
        run_for(1);
    }
    event(EVENT_END, NULL, 0, "end");
    assert_codes("");
    rig.scope = FINDINGS_FINAL;
    assert_codes("not-settled");
}

RIG_TEST(a_timed_clock_that_falls_has_no_known_cause)
{
    set(ROLE_SOC_TEMP, NULL, 50);
    run_for(1);
    event(EVENT_LOAD_START, "burn", 1, "burn x1 started");
    set(ROLE_BURN_CLOCK, "0", 3000);
    run_for(60);
    set(ROLE_BURN_CLOCK, "0", 1800);
    run_for(60);
    assert_says("slowed", "slowed, cause unknown");
    assert_contains(describe_state(rig.model, &rig.summary).text, "Slowed, cause unknown");
}

RIG_TEST(what_was_lost_is_counted)
{
    healthy_pi5();
    run_for(1);
    fact(FACT_FILE_DAMAGED_LINES, NULL, "0");
    assert_codes("");
    fact(FACT_FILE_DAMAGED_LINES, NULL, "3");
    fact(FACT_FILE_FIRST_DAMAGED_LINE, NULL, "120");
    event(EVENT_GAP, NULL, 17, "17 samples dropped");
    assert_says("damaged-lines", "3 damaged lines were skipped, from line 120 on.");
    assert_says("dropped-samples", "17 samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_board_that_died_is_a_result),
        rig_test(a_board_may_die_as_its_load_starts),
        rig_test(a_recording_may_end_before_its_first_sample),
        rig_test(another_tools_log_needs_no_end_record),
        rig_test(now_means_the_end_of_a_finished_run),
        rig_test(incidents_keep_their_words),
        rig_test(a_silent_sensor_is_not_blamed_on_the_cooling),
        rig_test(a_temperature_still_rising_is_not_final),
        rig_test(a_timed_clock_that_falls_has_no_known_cause),
        rig_test(what_was_lost_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
