/* Throttling that flags, history bits and counters show. */
#include "rig.h"

TEST(the_flags_name_the_cause)
{
    static const struct {
        unsigned word;
        bool heat, undervoltage, heat_before, undervoltage_before;
    } cases[] = {
        {0x50005, false, true, false, true},  {0xf0008, true, false, true, true},
        {0x50000, false, false, false, true}, {0x20002, true, false, true, false},
        {0x40004, true, false, true, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        restart();
        hold_pi(2, 60, 600, cases[i].word);
        const struct cause_tally *causes = so_far()->causes;
        assert_int_equal(causes[CAUSE_HEAT].episodes, cases[i].heat);
        assert_int_equal(causes[CAUSE_UNDERVOLTAGE].episodes, cases[i].undervoltage);
        assert_int_equal(causes[CAUSE_HEAT].before_run, cases[i].heat_before);
        assert_int_equal(causes[CAUSE_UNDERVOLTAGE].before_run, cases[i].undervoltage_before);
    }
}

TEST(an_episode_is_timed_from_the_load)
{
    hold_pi(10, 56, 1500, 0);
    start_yes();
    hold_pi(40, 70, 2400, 0);
    hold_pi(20, 85.1, 1500, 0xe0006);
    hold_pi(5, 79, 2400, 0xe0000);

    const struct summary *summary = finish();
    assert_verdict(summary, VERDICT_FAIL, "throttled by heat 40 s after the load began, at 85.1 C");
    assert_near(summary->first_throttle.from_temp_c, 56, 0);
    assert_near(summary->causes[CAUSE_HEAT].seconds, 20, 0);
    assert_near(summary->causes[CAUSE_UNDERVOLTAGE].seconds, 0, 0);
    assert_int_equal(summary->causes[CAUSE_UNKNOWN].episodes, 0);
    assert_int_equal(assert_event(0, EVENT_THROTTLE_BEGIN, "throttling began: heat")->t_ms, 50000);
    assert_int_equal(assert_event(1, EVENT_THROTTLE_END, "after 20 s")->value, 20000);
    assert_int_equal(rig.event_count, 2);
    assert_int_equal(rig.essential_samples, 2);
}

TEST(a_new_history_bit_counts_once)
{
    static const struct {
        unsigned before, after;
        double celsius;
        const char *cause;
    } cases[] = {
        {0, 0x50000, 60, "undervoltage"},       {0, 0x60000, 79, "heat"},
        {0x50000, 0xd0000, 79, "heat"},         {0x10000, 0x50000, 84, "heat"},
        {0x10000, 0x50000, 50, "undervoltage"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        restart();
        hold_pi(3, cases[i].celsius, 2400, cases[i].before);
        hold_pi(3, cases[i].celsius, 2400, cases[i].after);
        assert_string_equal(assert_event(0, EVENT_THROTTLE_BRIEF, "brief")->subject, cases[i].cause);
        assert_int_equal(rig.event_count, 1);
        assert_true(so_far()->first_throttle.brief);
    }
}

TEST(only_a_counters_rise_is_news)
{
    static const double counts[] = {5, 5, NAN, 5, 6, 6, 0, 0};
    start_yes();
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        set_of(ROLE_THROTTLE_HEAT_COUNT, "core", counts[i]);
        hold(1);
    }
    assert_int_equal(assert_event(0, EVENT_THROTTLE_BRIEF, "heat")->t_ms, 4000);
    assert_int_equal(rig.event_count, 1);
    assert_verdict(finish(), VERDICT_FAIL, "briefly throttled by heat");
}

TEST(a_count_of_dips_can_show_heat_but_not_rule_it_out)
{
    int dips = stream_declare(&rig.stream, &(struct series){.id = "throttle.heat_count[cpufreq]",
                                                            .kind = KIND_COUNTER,
                                                            .origin = ORIGIN_INFERRED});
    start_yes();
    stream_set(&rig.stream, dips, 0);
    hold(10);
    assert_verdict(finish(), VERDICT_UNKNOWN, "no flag for heat");
    stream_set(&rig.stream, dips, 1);
    hold(1);
    assert_verdict(so_far(), VERDICT_FAIL, "10 s after the load began (inferred from the clock)");
}

TEST(over_current_is_not_worded_as_under_voltage)
{
    for (int count = 3; count < 5; count++) {
        set_of(ROLE_THROTTLE_POWER_COUNT, "oc1", count);
        hold(1);
    }
    assert_event(0, EVENT_THROTTLE_BRIEF, "over-current");
    assert_verdict(finish(), VERDICT_FAIL, "over-current");
}

TEST(flapping_keeps_its_time_and_spares_the_timeline)
{
    for (int i = 0; i < 1000; i++) {
        set(ROLE_THROTTLE_UNDERVOLTAGE, 1);
        sample_for(300);
        set(ROLE_THROTTLE_UNDERVOLTAGE, 0);
        sample_for(700);
    }
    hold(61);
    assert_int_equal(so_far()->causes[CAUSE_UNDERVOLTAGE].episodes, 1000);
    assert_near(so_far()->causes[CAUSE_UNDERVOLTAGE].seconds, 300, 0);
    assert_in_range(rig.event_count, 4, 12);

    int64_t told_ms = 0;
    for (size_t i = 0; i < rig.event_count; i += 2) {
        assert_event(i, EVENT_THROTTLE_BEGIN, "under-voltage");
        told_ms += assert_event(i + 1, EVENT_THROTTLE_END, "ended")->value;
    }
    assert_int_equal(told_ms, 300000);
}

TEST(what_was_held_back_is_told_at_the_end)
{
    for (int count = 0; count <= 100; count++) {
        set_of(ROLE_THROTTLE_HEAT_COUNT, "package", count);
        hold(1);
    }
    assert_int_equal(finish()->causes[CAUSE_HEAT].episodes, 100);
    assert_int_equal(rig.event_count, 5);
    assert_event(4, EVENT_THROTTLE_BRIEF, "96 more times");
}

TEST(blind_time_and_gaps_are_not_counted)
{
    set(ROLE_THROTTLE_HEAT, 1);
    hold(10);
    set(ROLE_THROTTLE_HEAT, NAN);
    hold(30);
    set(ROLE_THROTTLE_HEAT, 1);
    sample_for(3600000);
    hold(1);
    assert_int_equal(so_far()->causes[CAUSE_HEAT].episodes, 1);
    assert_near(so_far()->causes[CAUSE_HEAT].seconds, 20, 0);
}

TEST(recorded_conclusions_are_derived_again)
{
    hold_pi(1, 50, 2400, 0);
    say(EVENT_THROTTLE_BEGIN, "heat", 0);
    assert_int_equal(rig.event_count, 0);
    assert_true(so_far()->first_throttle.t_ms == TIME_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(the_flags_name_the_cause),
        RIGGED(an_episode_is_timed_from_the_load),
        RIGGED(a_new_history_bit_counts_once),
        RIGGED(only_a_counters_rise_is_news),
        RIGGED(a_count_of_dips_can_show_heat_but_not_rule_it_out),
        RIGGED(over_current_is_not_worded_as_under_voltage),
        RIGGED(flapping_keeps_its_time_and_spares_the_timeline),
        RIGGED(what_was_held_back_is_told_at_the_end),
        RIGGED(blind_time_and_gaps_are_not_counted),
        RIGGED(recorded_conclusions_are_derived_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
