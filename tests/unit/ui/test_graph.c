/* The graph and its time axis. */
#include "stage.h"

#include "base/text.h"
#include "ui/time_axis.h"

static void hold_temperature(struct stage *stage, double celsius, int seconds)
{
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, celsius);
    stage_run(stage, seconds);
}

static int count_readings(struct stage *stage, enum zoom zoom, int points)
{
    struct time_axis times;
    watch_conclude(stage->scene.watch);
    time_axis_init(&times, stage->scene.watch, NULL, zoom, points);
    int count = 0;
    for (int i = 0; i < times.count; i++)
        count += !isnan(times.points[i].tracks[TRACK_TEMP].max);
    time_axis_free(&times);
    return count;
}

static void a_failed_reading_is_a_gap_and_so_is_a_silence(void **state)
{
    struct stage *stage = *state;
    hold_temperature(stage, 50, 10);
    hold_temperature(stage, NAN, 5);
    hold_temperature(stage, 50, 10);
    assert_int_equal(count_readings(stage, ZOOM_CLOSE, 60), 20);
    stage->stream.now_ms += 20000;
    hold_temperature(stage, 50, 5);
    assert_in_range(count_readings(stage, ZOOM_CLOSE, 60), 25, 27);
}

static void a_late_sample_leaves_no_hole(void **state)
{
    struct stage *stage = *state;
    for (int i = 0; i < 20; i++) {
        stage->stream.now_ms = 1000 + i * 1000 + (i % 2 ? 3 : -3);
        hold_temperature(stage, 50, 1);
    }
    assert_int_equal(count_readings(stage, ZOOM_CLOSE, 60), 21);
}

static void the_whole_run_fills_the_axis_however_short_or_long(void **state)
{
    hold_temperature(*state, 50, 7);
    assert_int_equal(count_readings(*state, ZOOM_WHOLE, 200), 200);
    hold_temperature(*state, 50, 20000);
    assert_int_equal(count_readings(*state, ZOOM_WHOLE, 200), 200);
    assert_in_range(count_readings(*state, ZOOM_CLOSE, 1900), 1895, 1900);
}

static void a_log_without_an_interval_gets_a_point_a_sample(void **state)
{
    struct stage *stage = *state;
    stream_withdraw(&stage->stream, FACT_RUN_INTERVAL_MS, NULL);
    for (int i = 0; i < 30; i++) {
        stage->stream.now_ms = INT64_C(60000) * i;
        hold_temperature(stage, 50, 1);
    }
    assert_int_equal(count_readings(stage, ZOOM_CLOSE, 60), 30);
}

static void the_limit_the_load_and_the_flags_share_the_axis(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, 50);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "85|- limit - - -");

    const char *line = line_with(frame, "+---");
    int load_column = (int)strcspn(line, "^");
    line = line_with(frame, "Heat      |");
    int heat_column = (int)strcspn(line + 2, "H") + 2;
    assert_near(heat_column - load_column, stage->scene.watch->summary.first_throttle.after_load_s, 1);
}

static void a_forecast_has_words_and_a_curve_ahead_of_now(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 20);
    assert_true(text_ends(line_with(stage_frame(stage, 80, 24), "+---"), "now "));
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, 28);
    const char *frame = stage_frame(stage, 80, 24), *graph = strstr(frame, "Temp C");
    assert_contains(graph, "throttles in about");
    assert_contains(graph, "ooo");
    assert_contains(graph, "now ----");
}

static void a_cell_is_coloured_by_its_distance_to_the_limit(void **state)
{
    (void)state;
    assert_int_equal(style_of_temperature(85, 85), style_of_temperature(60, 60));
    assert_int_equal(style_of_temperature(99, 85), style_of_share(GRADIENT_TEMPERATURE, 1));
    assert_int_equal(style_of_temperature(-20, 85), style_of_share(GRADIENT_TEMPERATURE, 0));
    assert_true(style_of_temperature(70, 80) > style_of_temperature(70, 100));
}

static void absurd_readings_draw_within_the_graph(void **state)
{
    static const double readings[] = {0, -40, 1e11, -1e11, 0.001};
    static const enum role roles[] = {ROLE_SOC_TEMP, ROLE_SOC_CLOCK, ROLE_CPU_LOAD, ROLE_POWER_METER};
    struct stage *stage = *state;
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        for (size_t role = 0; role < COUNT_OF(roles); role++)
            stream_put(&stage->stream, roles[role], NULL, readings[i]);
        stream_fact(&stage->stream, FACT_SOC_MAX_MHZ, NULL, "%g", readings[i]);
        stream_fact(&stage->stream, FACT_SOC_THROTTLE_C, NULL, "%g", -readings[i]);
        stage_run(stage, 1);
        assert_contains(stage_frame(stage, 140, 60), "q quit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_failed_reading_is_a_gap_and_so_is_a_silence),
        stage_test(a_late_sample_leaves_no_hole),
        stage_test(the_whole_run_fills_the_axis_however_short_or_long),
        stage_test(a_log_without_an_interval_gets_a_point_a_sample),
        stage_test(the_limit_the_load_and_the_flags_share_the_axis),
        stage_test(a_forecast_has_words_and_a_curve_ahead_of_now),
        stage_test(a_cell_is_coloured_by_its_distance_to_the_limit),
        stage_test(absurd_readings_draw_within_the_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
