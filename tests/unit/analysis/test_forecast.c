/* The forecast, on boards with three thermal masses (one more than it models) and a stepped sensor. */
#include "rig.h"

struct board {
    double idle_c, die_c, package_c, cooler_c, cooler_tau_s;
};

static const struct board bare = {50, 13, 6, 22, 110}, cramped = {62, 10, 5, 25, 90},
                          cooled = {38, 8, 3, 14, 200};

static double true_c(const struct board *board, double seconds)
{
    return board->idle_c - board->die_c * expm1(-seconds / 4) - board->package_c * expm1(-seconds / 25) -
           board->cooler_c * expm1(-seconds / board->cooler_tau_s);
}

static double seconds_to(const struct board *board, double celsius)
{
    double seconds = 0;
    while (true_c(board, seconds) < celsius)
        seconds += 0.1;
    return seconds;
}

static void heat(const struct board *board, int from_s, int to_s)
{
    if (!from_s) {
        hold_at(20, board->idle_c, NAN);
        start_yes();
    }
    for (int second = from_s; second <= to_s; second++)
        hold_at(1, 0.55 * round((true_c(board, second) + 0.3 * sin(second * 2.4)) / 0.55), NAN);
}

static void assert_silent(void)
{
    const struct forecast *forecast = &so_far()->forecast;
    assert_true(isnan(forecast->throttle_in_s) && isnan(forecast->temp_3min_c) && isnan(forecast->heading_c));
    assert_true(isnan(analysis_projection(rig.analysis, 10)));
}

TEST(from_half_way_the_time_to_the_limit_is_within_a_fifth)
{
    const struct board *boards[] = {&bare, &cramped};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        double limit_c = i ? 88 : 82, total_s = seconds_to(boards[i], limit_c);
        restart();
        stream_fact(&rig.stream, FACT_SOC_THROTTLE_C, NULL, "%g", limit_c);
        int second = (int)total_s / 2;
        heat(boards[i], 0, second);
        for (; second < total_s - 5; second++) {
            assert_near(second + so_far()->forecast.throttle_in_s, total_s, total_s / 5);
            assert_true(rig.summary.forecast.temp_3min_c <= limit_c + 2.5);
            heat(boards[i], second + 1, second + 1);
        }
    }
}

TEST(a_cool_board_gets_a_temperature_and_never_a_time)
{
    double errors_c = 0;
    heat(&cooled, 0, 0);
    for (int second = 1; second <= 600; second++) {
        heat(&cooled, second, second);
        assert_true(isnan(so_far()->forecast.throttle_in_s));
        if (second >= 100 && second < 120)
            errors_c += fabs(rig.summary.forecast.temp_3min_c - true_c(&cooled, second + 180));
    }
    assert_near(errors_c / 20, 0, 1.5);
    assert_near(rig.summary.forecast.heading_c, true_c(&cooled, 1e6), 1);
    assert_near(analysis_projection(rig.analysis, 0), true_c(&cooled, 600), 0.3);
}

TEST(nothing_is_said_too_early_or_without_a_load)
{
    heat(&bare, 0, 6);
    assert_silent();
    heat(&bare, 7, 50);
    assert_false(isnan(so_far()->forecast.throttle_in_s));
    stop_yes();
    assert_silent();
}

TEST(it_starts_again_when_the_load_the_fan_or_the_throttling_changes)
{
    for (int change = 0; change < 3; change++) {
        restart();
        set_of(ROLE_FAN_DRIVE, "pwmfan", 30);
        set(ROLE_THROTTLE_HEAT, 0);
        heat(&cooled, 0, 100);
        assert_false(isnan(so_far()->forecast.temp_3min_c));
        if (change == 0)
            say(EVENT_LOAD_CHANGE, "yes", 3);
        set_of(ROLE_FAN_DRIVE, "pwmfan", change == 1 ? 50 : 32);
        set(ROLE_THROTTLE_HEAT, change == 2);
        heat(&cooled, 101, 105);
        assert_silent();
    }
}

TEST(no_throttling_is_foretold_past_a_fans_next_step)
{
    fact(FACT_FAN_TRIPS_C, "50 60 67.5 78");
    set_of(ROLE_FAN_DRIVE, "pwmfan", 69);
    heat(&bare, 0, 45);
    assert_true(isnan(so_far()->forecast.throttle_in_s));
}

TEST(a_long_load_is_still_followed)
{
    heat(&cooled, 0, 20000);
    assert_near(so_far()->forecast.heading_c, true_c(&cooled, 1e6), 0.3);
    assert_int_equal(rig.summary.settled, ANSWER_YES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(from_half_way_the_time_to_the_limit_is_within_a_fifth),
        RIGGED(a_cool_board_gets_a_temperature_and_never_a_time),
        RIGGED(nothing_is_said_too_early_or_without_a_load),
        RIGGED(it_starts_again_when_the_load_the_fan_or_the_throttling_changes),
        RIGGED(no_throttling_is_foretold_past_a_fans_next_step),
        RIGGED(a_long_load_is_still_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
