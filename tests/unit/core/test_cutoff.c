#include "unit.h"

#include "engine/cutoff.h"

static struct stream stream;
static struct cutoff cutoff;
static char why[TEXT_SIZE];

static void board(const char *family, const char *critical_c, const char *throttle_c, double asked_c)
{
    stream_free(&stream);
    stream_init(&stream, (struct sink){0});
    stream_fact(&stream, FACT_BOARD_FAMILY, NULL, "%s", family);
    stream_fact(&stream, FACT_SOC_CRITICAL_C, NULL, "%s", critical_c);
    stream_fact(&stream, FACT_SOC_THROTTLE_C, NULL, "%s", throttle_c);
    cutoff = cutoff_new(asked_c, false);
}

static const char *reading(int64_t t_ms, double temp_c)
{
    stream.now_ms = t_ms;
    stream_put(&stream, ROLE_SOC_TEMP, NULL, temp_c);
    cutoff_observe(&cutoff, &stream);
    return cutoff_due(&cutoff, &stream, why);
}

static double limit_of(const char *family, const char *critical_c, double asked_c)
{
    board(family, critical_c, "", asked_c);
    reading(0, 40);
    return model_fact_number(&stream.model, FACT_RUN_CUTOFF_C, NULL);
}

static const char *note(void)
{
    return model_fact(&stream.model, FACT_RUN_CUTOFF_NOTE, NULL);
}

static void the_limit_follows_the_board(void **state)
{
    (void)state;
    assert_near(limit_of("rockchip", "115", NAN), 112, 0);
    assert_near(limit_of("amd", "", NAN), 95, 0);
    assert_near(limit_of("raspberry-pi", "110", NAN), 95, 0);
    assert_near(limit_of("raspberry-pi", "90", NAN), 87, 0);
    assert_near(limit_of("raspberry-pi", "110", 70), 70, 0);
    assert_null(note());
    assert_near(limit_of("raspberry-pi", "110", 105), 95, 0);
    assert_contains(note(), "95 C, the most for a Pi");
}

static void safety_wins_over_a_higher_throttle_point(void **state)
{
    (void)state;
    board("intel", "", "100", NAN);
    assert_null(reading(0, 94.9));
    assert_contains(note(), "before throttling at 100 C");
    assert_string_equal(reading(100, 95), "heat");
}

static void a_silent_sensor_trips_after_three_seconds(void **state)
{
    (void)state;
    board("rockchip", "115", "", NAN);
    assert_null(reading(0, 50));
    assert_null(reading(1000, NAN));
    assert_null(reading(3000, 50));
    assert_null(reading(4000, NAN));
    assert_null(reading(6900, NAN));
    assert_string_equal(reading(7000, NAN), "sensor");
}

static void with_no_sensor_there_is_no_cutoff(void **state)
{
    (void)state;
    board("", "", "", 60);
    assert_null(reading(0, NAN));
    assert_null(reading(60000, NAN));
    assert_contains(note(), "no cut-off");
    assert_null(model_fact(&stream.model, FACT_RUN_CUTOFF_C, NULL));
}

static void a_sensor_that_never_answers_holds_loads_back_and_then_refuses_them(void **state)
{
    (void)state;
    board("rockchip", "115", "", NAN);
    stream_fact(&stream, FACT_SOC_SENSOR, NULL, "soc-thermal");
    assert_null(reading(0, NAN));
    assert_true(cutoff_awaits_sensor(&cutoff, &stream));
    assert_contains(note(), "--allow-dead-sensor");
    assert_string_equal(reading(3000, NAN), "sensor");
    assert_null(reading(4000, 50));
    assert_false(cutoff_awaits_sensor(&cutoff, &stream));
    assert_null(note());
}

static void insisting_lasts_only_until_the_sensor_answers(void **state)
{
    (void)state;
    board("rockchip", "115", "", NAN);
    cutoff = cutoff_new(NAN, true);
    stream_fact(&stream, FACT_SOC_SENSOR, NULL, "soc-thermal");
    assert_null(reading(0, NAN));
    assert_null(reading(9000, NAN));
    assert_contains(note(), "no cut-off");
    assert_string_equal(reading(10000, 112), "heat");
    assert_null(reading(11000, NAN));
    assert_string_equal(reading(14000, NAN), "sensor");
}

static void each_zone_has_its_own_limit_whatever_was_asked(void **state)
{
    (void)state;
    board("rockchip", "115", "", 114);
    stream_fact(&stream, FACT_SOC_SENSOR, NULL, "soc-thermal");
    stream_fact(&stream, FACT_TEMP_SHUTDOWN_C, "soc-thermal", "115");
    stream_fact(&stream, FACT_TEMP_SHUTDOWN_C, "npu-thermal", "100");
    stream_put(&stream, ROLE_TEMP, "soc-thermal", 113);
    stream_put(&stream, ROLE_TEMP, "npu-thermal", 96.9);
    assert_null(reading(0, 113));
    stream_put(&stream, ROLE_TEMP, "npu-thermal", 97);
    assert_string_equal(reading(100, 113), "heat");
    assert_contains(why, "npu-thermal is at 97.0 C");
}

static void a_ryzen_may_hold_95_c(void **state)
{
    (void)state;
    board("amd", "", "", NAN);
    stream_fact(&stream, FACT_SOC_SENSOR, NULL, "k10temp-Tctl");
    assert_null(reading(0, 104.9));
    assert_string_equal(reading(100, 105), "heat");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_follows_the_board),
        cmocka_unit_test(safety_wins_over_a_higher_throttle_point),
        cmocka_unit_test(a_silent_sensor_trips_after_three_seconds),
        cmocka_unit_test(a_sensor_that_never_answers_holds_loads_back_and_then_refuses_them),
        cmocka_unit_test(insisting_lasts_only_until_the_sensor_answers),
        cmocka_unit_test(each_zone_has_its_own_limit_whatever_was_asked),
        cmocka_unit_test(a_ryzen_may_hold_95_c),
        cmocka_unit_test(with_no_sensor_there_is_no_cutoff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
