/* Loads and throttling that nothing declares. */
#include "rig.h"

#include "model/queue.h"

static void idle_in_a_log(double mhz)
{
    fact(FACT_FILE_FORMAT, "csv");
    hold_at(30, 50, mhz);
}

static void heat_up(double mhz, double to_c)
{
    set(ROLE_SOC_CLOCK, mhz);
    drift(120, to_c, 20);
}

TEST(a_sag_while_hot_is_throttling)
{
    idle_in_a_log(600);
    heat_up(1200, 80);
    hold_at(20, 80.5, 1141);
    hold_at(20, 82, 926);
    set(ROLE_SOC_CLOCK, 600);
    drift(60, 50, 15);

    const struct summary *summary = so_far();
    assert_verdict(summary, VERDICT_FAIL, "inferred from the clock");
    assert_true(summary->complete && summary->load_inferred && summary->first_throttle.inferred);
    assert_int_equal(summary->first_throttle.t_ms, 150000);
    assert_near(summary->first_throttle.after_load_s, 120, 1);
    assert_near(summary->lowest_clock_mhz, 926, 0);
    assert_near(summary->causes[CAUSE_HEAT].seconds, 40, 1);
}

TEST(a_sag_to_the_idle_clock_counts_if_the_heat_stays)
{
    idle_in_a_log(1500);
    heat_up(2400, 85);
    hold_at(30, 84.5, 1500);
    assert_int_equal(so_far()->first_throttle.t_ms, 150000);
    assert_near(rig.summary.lowest_clock_mhz, 1500, 0);
}

TEST(a_restless_governor_on_a_warm_board_is_no_event)
{
    static const double clocks_mhz[] = {1500, 700, 700, 700, 600, 1500, 1400, 1300, 600, 600, 600};
    fact(FACT_FILE_FORMAT, "csv");
    hold_at(1, 77.2, 600);
    for (size_t i = 0; i < 400; i++)
        hold_at(1, 77 + (double)(i % 3) / 2, clocks_mhz[i % COUNT_OF(clocks_mhz)]);
    assert_true(so_far()->first_throttle.t_ms == TIME_UNKNOWN);
}

TEST(the_drop_as_a_load_ends_is_no_event)
{
    static const double cooling_taus_s[] = {10, 40, 160};
    for (size_t i = 0; i < 2 * COUNT_OF(cooling_taus_s); i++) {
        bool load_column = i % 2;
        restart();
        set(ROLE_CPU_LOAD, load_column ? 0 : NAN);
        idle_in_a_log(600);
        set(ROLE_CPU_LOAD, load_column ? 100 : NAN);
        heat_up(1500, 79);
        hold_at(1, 79, 600);
        set(ROLE_CPU_LOAD, load_column ? 0 : NAN);
        drift(90, 50, cooling_taus_s[i / 2]);

        assert_int_equal(rig.event_count, 0);
        assert_verdict(so_far(), VERDICT_PASS, "the clock held");
        assert_near(rig.summary.lowest_clock_mhz, 1500, 0);
        assert_near(rig.summary.sustained_clock_mhz, 1500, 0);
    }
}

TEST(a_clock_that_goes_on_and_off_at_the_limit_is_timed_in_full)
{
    idle_in_a_log(600);
    heat_up(1500, 82);
    for (int i = 0; i < 50; i++) {
        hold_at(3, 82, 1000);
        hold_at(1, 82, 1500);
    }
    assert_int_equal(so_far()->first_throttle.t_ms, 150000);
    assert_near(rig.summary.causes[CAUSE_HEAT].seconds, 150, 0);
    assert_near(rig.summary.sustained_clock_mhz, 1125, 25);
}

TEST(heat_that_creeps_up_dates_no_load)
{
    idle_in_a_log(1500);
    drift(600, 90, 400);
    hold_at(20, 81, 1200);
    assert_int_equal(so_far()->first_throttle.t_ms, 630000);
    assert_true(isnan(rig.summary.first_throttle.after_load_s) && isnan(rig.summary.idle_temp_c));
}

TEST(a_governor_at_idle_is_no_event_even_when_hot)
{
    fact(FACT_FILE_FORMAT, "csv");
    for (int i = 0; i < 30; i++) {
        hold_at(7, 76, 600);
        hold_at(2, 76.5, 1500);
    }
    assert_int_equal(rig.event_count, 0);
    assert_verdict(so_far(), VERDICT_UNKNOWN, "no load can be made out");
}

TEST(a_fall_while_cool_is_not_heat_but_a_slow_down)
{
    set(ROLE_CPU_LOAD, 0);
    idle_in_a_log(600);
    set(ROLE_CPU_LOAD, 100);
    heat_up(1400, 60);
    hold_at(60, 60, 1200);
    assert_verdict(so_far(), VERDICT_FAIL, "under its own best of 1400 MHz for 60 s");

    restart();
    fact(FACT_RUN_THROTTLE_C, "60");
    idle_in_a_log(600);
    heat_up(1400, 60);
    hold_at(60, 60, 1200);
    assert_verdict(so_far(), VERDICT_FAIL, "throttled by heat");
}

TEST(clear_flags_rule_out_heat_but_excuse_no_fall)
{
    set(ROLE_THROTTLE_RAW, 0);
    idle_in_a_log(600);
    heat_up(1500, 79);
    hold_at(30, 79, 1000);
    assert_verdict(so_far(), VERDICT_FAIL, "slowed, cause unknown");
    assert_int_equal(rig.summary.causes[CAUSE_HEAT].episodes, 0);
}

static void hold_load(int seconds, double percent)
{
    set(ROLE_CPU_LOAD, percent);
    hold(seconds);
}

TEST(one_busy_core_is_a_load_and_spikes_are_not)
{
    for (int i = 0; i < 5; i++) {
        hold_load(8, 1);
        hold_load(2, 100);
    }
    hold_load(10, 1);
    assert_false(so_far()->load_ran);

    hold_load(20, 25);
    hold_load(2, 3);
    hold_load(20, 25);
    assert_true(so_far()->now.loaded);
    hold_load(10, 1);
    assert_int_equal(so_far()->load_start_ms, 60000);
    assert_near(rig.summary.loaded_s, 42, 0);
    assert_false(rig.summary.now.loaded);
}

TEST(our_load_outranks_someone_elses)
{
    set(ROLE_THROTTLE_HEAT, 0);
    hold_load(20, 50);
    start_yes();
    hold(2);
    set(ROLE_THROTTLE_HEAT, 1);
    hold(1);
    assert_near(so_far()->first_throttle.after_load_s, 2, 0);
    assert_false(rig.summary.load_inferred);
}

TEST(a_load_under_way_has_a_start_only_if_it_was_told)
{
    for (int told = 0; told < 2; told++) {
        restart();
        rig.stream.now_ms = -100000;
        if (told)
            start_yes();
        rig.stream.now_ms = 0;
        set(ROLE_CPU_LOAD, 100);
        hold_pi(20, 79, 2400, 0);
        hold_pi(2, 85, 1500, 0x80008);
        assert_true(told ? so_far()->first_throttle.after_load_s == 120
                         : isnan(so_far()->first_throttle.after_load_s));
        assert_near(rig.summary.loaded_s, 21, 0);
    }
}

static void burn(int seconds, double big_mhz, double little_mhz)
{
    if (!model_load(&rig.stream.model, "burn"))
        say(EVENT_LOAD_START, "burn", 2);
    set_of(ROLE_BURN_CLOCK, "0", little_mhz);
    set_of(ROLE_BURN_CLOCK, "4", big_mhz);
    hold(seconds);
}

TEST(a_lasting_fall_in_a_timed_clock_is_a_slow_down)
{
    burn(40, 2400, 1800);
    burn(10, 1600, 1800);
    burn(1, NAN, NAN);
    burn(19, 1600, 1800);
    assert_int_equal(assert_event(0, EVENT_THROTTLE_BEGIN, "slowed, cause unknown")->t_ms, 40000);
    assert_verdict(finish(), VERDICT_FAIL, "slowed, cause unknown");
    assert_near(rig.summary.causes[CAUSE_UNKNOWN].seconds, 29, 0);
}

/* Nobody reads the queue until the slow-down has come and gone, and the firmware's flags stay clear. */
TEST(a_slow_down_outlasts_a_stalled_recorder)
{
    struct queue *queue = queue_new(4096, QUEUE_DROPS);
    struct analysis *live = analysis_new(queue_sink(queue));
    rig.stream.sink = analysis_sink(live);
    hold_pi(100, 50, 2400, 0);
    burn(100, 2400, 1800);
    burn(30, 1600, 1800);
    burn(100, 2400, 1800);
    say(EVENT_END, "", 0);
    queue_drain(queue, analysis_sink(rig.analysis));
    assert_verdict(so_far(), VERDICT_FAIL, "slowed, cause unknown");
    assert_true(rig.summary.dropped_samples > 200);
    analysis_free(live);
    queue_free(queue);
}

TEST(turbo_noise_and_little_cores_are_healthy)
{
    burn(4, 4700, 1800);
    for (int i = 0; i < 6; i++) {
        burn(12, 3500, 1800);
        burn(5, 2800, 1750);
        burn(20, 3300, 1800);
    }
    assert_verdict(finish(), VERDICT_PASS, "the clock held");
    assert_near(rig.summary.speed_lost_percent, 0, 0);
}

TEST(a_short_or_low_timed_clock_earns_no_pass)
{
    burn(8, 2400, 1800);
    assert_verdict(finish(), VERDICT_UNKNOWN, "timed clock");

    restart();
    fact(FACT_SOC_MAX_MHZ, "2400");
    set(ROLE_SOC_CLOCK_REQUESTED, 2400);
    burn(60, 1000, 1000);
    assert_verdict(finish(), VERDICT_FAIL, "reached only 1000 MHz");
}

TEST(a_flag_explains_a_fall_in_a_timed_clock)
{
    set(ROLE_THROTTLE_HEAT, 0);
    burn(30, 2400, 1800);
    set(ROLE_THROTTLE_HEAT, 1);
    burn(30, 1500, 1500);
    assert_int_equal(so_far()->causes[CAUSE_UNKNOWN].episodes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_sag_while_hot_is_throttling),
        RIGGED(a_sag_to_the_idle_clock_counts_if_the_heat_stays),
        RIGGED(a_restless_governor_on_a_warm_board_is_no_event),
        RIGGED(the_drop_as_a_load_ends_is_no_event),
        RIGGED(a_clock_that_goes_on_and_off_at_the_limit_is_timed_in_full),
        RIGGED(heat_that_creeps_up_dates_no_load),
        RIGGED(a_governor_at_idle_is_no_event_even_when_hot),
        RIGGED(a_fall_while_cool_is_not_heat_but_a_slow_down),
        RIGGED(clear_flags_rule_out_heat_but_excuse_no_fall),
        RIGGED(one_busy_core_is_a_load_and_spikes_are_not),
        RIGGED(our_load_outranks_someone_elses),
        RIGGED(a_load_under_way_has_a_start_only_if_it_was_told),
        RIGGED(a_lasting_fall_in_a_timed_clock_is_a_slow_down),
        RIGGED(a_slow_down_outlasts_a_stalled_recorder),
        RIGGED(turbo_noise_and_little_cores_are_healthy),
        RIGGED(a_short_or_low_timed_clock_earns_no_pass),
        RIGGED(a_flag_explains_a_fall_in_a_timed_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
