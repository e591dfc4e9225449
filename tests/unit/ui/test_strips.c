/* Which graphs a board gets, and what the overview says of its heat and power. */
#include "stage.h"

#include "base/text.h"

static void pick(struct stage *stage, const char *ids)
{
    struct graph_list picks;
    assert_int_equal(graph_list_parse(&picks, ids, NULL), 0);
    watch_pick(stage->scene.watch, &picks);
}

static void throttle_the_demo(struct stage *stage, int seconds)
{
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, seconds);
}

static void only_a_pi_gets_the_line_under_its_voltage(void **state)
{
    struct stage *stage = *state;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 50);
    stream_put(&stage->stream, ROLE_POWER_INPUT, NULL, 5.08);
    stage_run(stage, 5);
    assert_contains(stage_frame(stage, 80, 24), "Volts");
    assert_null(strstr(stage_frame(stage, 80, 24), "4.63"));
    stream_fact(&stage->stream, FACT_BOARD_FAMILY, NULL, "raspberry-pi");
    assert_contains(stage_frame(stage, 80, 24), "4.63|- too low - -");
}

static void a_throttled_pi_keeps_that_line_on_a_small_screen(void **state)
{
    throttle_the_demo(*state, 100);
    const char *frame = stage_frame(*state, 80, 24);
    assert_contains(frame, "THROTTLED");
    assert_contains(frame, "4.63|");
}

static void an_unknown_load_is_not_called_idling(void **state)
{
    struct stage *stage = *state;
    stream_fact(&stage->stream, FACT_SOC_MAX_MHZ, NULL, "2400");
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 50);
    stream_put(&stage->stream, ROLE_SOC_CLOCK, NULL, 1200);
    stage_run(stage, 2);
    assert_null(strstr(stage_frame(stage, 140, 45), "idling"));
    stream_put(&stage->stream, ROLE_CPU_LOAD, NULL, 1);
    stage_run(stage, 2);
    assert_contains(stage_frame(stage, 140, 45), "50% of full, idling");
}

static void each_cluster_and_the_fan_have_a_graph(void **state)
{
    struct stage *stage = *state;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 50);
    stream_put(&stage->stream, ROLE_CLUSTER_CLOCK, "0", 1800);
    stream_put(&stage->stream, ROLE_CLUSTER_CLOCK, "4", 2400);
    stream_put(&stage->stream, ROLE_FAN_SPEED, "pwmfan", 2900);
    stream_fact(&stage->stream, FACT_CLUSTER_CPUS, "0", "0-3");
    stream_fact(&stage->stream, FACT_CLUSTER_CPUS, "4", "4-7");
    stage_run(stage, 5);
    const char *frame = stage_frame(stage, 140, 45);
    assert_contains(frame, "1800| CPUs 0-3");
    assert_contains(frame, "2400| CPUs 4-7");
    assert_contains(line_with(frame, "Fan  "), "3000|");
    stage->scene.view = VIEW_CPU;
    assert_contains(stage_frame(stage, 80, 22), "2400| CPUs 4-7");
}

static void a_graph_picked_late_has_its_past(void **state)
{
    struct stage *stage = *state;
    stage->scene.watch->keeps_past = true;
    stream_put(&stage->stream, ROLE_TEMP, "a, b", 41);
    stage_run(stage, 20);
    pick(stage, "temp[a, b]; nothing");
    const struct trace *trace = traces_find(&stage->scene.watch->traces, "temp[a, b]");
    assert_int_equal(tracks_range(trace->tracks[ZOOM_CLOSE], 0, 20000).samples, 20);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "| temp[a, b]");
    assert_contains(frame, "nothing: no such series");
}

static void a_list_of_graphs_that_cannot_be_is_refused(void **state)
{
    (void)state;
    struct graph_list list;
    struct error error;
    assert_true(graph_list_parse(&list, "a b c d e f g h i", &error) < 0);
    assert_contains(error.text, "8 graphs");
    assert_true(graph_list_parse(&list, "temp[nvme0", &error) < 0);
    assert_contains(error.text, "closing ]");
}

static void a_new_interval_keeps_the_curves(void **state)
{
    struct stage *stage = *state;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 50);
    stage_run(stage, 20);
    stream_fact(&stage->stream, FACT_RUN_INTERVAL_MS, NULL, "250");
    const struct tracks *tracks = stage->scene.watch->tracks[ZOOM_CLOSE];
    assert_int_equal(tracks_width_ms(tracks), 250);
    for (int64_t t_ms = 0; t_ms < 19000; t_ms += 250)
        assert_near(tracks_range(tracks, t_ms, t_ms + 250).tracks[TRACK_TEMP].mean, 50, 0.001);
}

static void the_limit_shows_through_the_fill(void **state)
{
    struct stage *stage = *state;
    stage->canvas.glyphs = &glyphs_braille;
    stream_fact(&stage->stream, FACT_SOC_THROTTLE_C, NULL, "70");
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 90);
    stage_run(stage, 300);
    const char *line = line_with(stage_frame(stage, 140, 45), "70┤");
    assert_true(strstr(line, "⣀⣀⣀⣀") || strstr(line, "⠤⠤⠤⠤") || strstr(line, "⠒⠒⠒⠒") || strstr(line, "⠉⠉⠉⠉"));
}

static void flags_are_in_the_users_words_and_the_word_is_in_view_2(void **state)
{
    struct stage *stage = *state;
    throttle_the_demo(stage, 50);
    const char *frame = stage_frame(stage, 140, 45);
    assert_contains(line_with(frame, "Slowed by heat"), "NOW");
    assert_null(strstr(frame, "Soft limit"));
    stage->scene.view = VIEW_CPU;
    frame = stage_frame(stage, 140, 45);
    assert_contains(line_with(frame, "Firmware word"), "0x");
    assert_contains(line_with(frame, "bits set"), "Soft limit");
}

static void a_hot_zone_is_seen_at_every_size(void **state)
{
    static const int sizes[][2] = {{40, 10}, {80, 24}, {140, 45}};
    struct stage *stage = *state;
    stage_simulate(stage);
    stream_fact(&stage->stream, FACT_TEMP_CRITICAL_C, "npu-thermal", "115");
    stream_put(&stage->stream, ROLE_TEMP, "npu-thermal", 70);
    stage_run(stage, 2);
    assert_null(strstr(stage_frame(stage, 80, 24), "npu"));
    stream_put(&stage->stream, ROLE_TEMP, "npu-thermal", 113);
    stage_run(stage, 1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_contains(stage_frame(stage, sizes[i][0], sizes[i][1]), "npu 113.0 C");
}

static void a_pi_has_its_header_and_a_compute_module_has_none(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 1);
    stage->scene.view = VIEW_GPIO;
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "3.3 V  1 # o 2  5 V");
    assert_contains(frame, "GPIO17 11 o o 12 GPIO18");
    assert_contains(frame, "GPIO11 23 o o 24 GPIO8   output  spi0 CS0");
    assert_contains(frame, "Ground 39 o o 40 GPIO21");
    stream_fact(&stage->stream, FACT_BOARD_MODEL, NULL, "Raspberry Pi Compute Module 5 Rev 1.0");
    frame = stage_frame(stage, 80, 30);
    assert_null(strstr(frame, "Ground"));
    assert_contains(frame, "GPIO17");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(only_a_pi_gets_the_line_under_its_voltage),
        stage_test(a_throttled_pi_keeps_that_line_on_a_small_screen),
        stage_test(an_unknown_load_is_not_called_idling),
        stage_test(each_cluster_and_the_fan_have_a_graph),
        stage_test(a_graph_picked_late_has_its_past),
        stage_test(a_list_of_graphs_that_cannot_be_is_refused),
        stage_test(a_new_interval_keeps_the_curves),
        stage_test(the_limit_shows_through_the_fill),
        stage_test(flags_are_in_the_users_words_and_the_word_is_in_view_2),
        stage_test(a_hot_zone_is_seen_at_every_size),
        stage_test(a_pi_has_its_header_and_a_compute_module_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
