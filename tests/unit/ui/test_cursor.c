/* The past that a live dashboard keeps, and the keys and clicks that explore it. */
#include "stage.h"

#include "base/text.h"
#include "ui/keys.h"
#include "ui/mouse.h"

static struct control last_sent;
static int sent_count;

static void keep(void *context, const struct control *control)
{
    (void)context;
    last_sent = *control;
    sent_count++;
}

static const struct controls controls = {keep};

static struct stage *live(void **state)
{
    struct stage *stage = *state;
    stage->scene.watch->keeps_past = stage->scene.mouse = true;
    sent_count = 0;
    return stage;
}

static const char *press(struct stage *stage, int key)
{
    stage_frame(stage, 80, 24);
    bindings_press(&stage->scene, controls, key);
    return stage_frame(stage, 80, 24);
}

static void hold(struct stage *stage, double celsius, int seconds)
{
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, celsius);
    stage_run(stage, seconds);
}

static const char *click(struct stage *stage, const char *words)
{
    const char *frame = stage_frame(stage, 140, 45);
    assert_contains(frame, words);
    int at = (int)(strstr(frame, words) - frame);
    mouse_use(&stage->scene, controls, PRESS_CLICK, at % 141, at / 141);
    return stage_frame(stage, 140, 45);
}

static void the_cursor_stays_at_its_moment_while_the_run_goes_on(void **state)
{
    struct stage *stage = live(state);
    hold(stage, -7.7, 3);
    hold(stage, NAN, 1);
    hold(stage, 63.3, 1);
    assert_contains(press(stage, PRESS_LEFT), "temp absent");
    assert_contains(press(stage, PRESS_LEFT), " -7.7 C  peak -7.7");
    hold(stage, 70.1, 200);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, " -7.7 C  peak -7.7");
    assert_contains(line_with(frame, "PAST"), "3:22 ago");
    assert_contains(line_with(frame, "PAST"), "now 70.1 C");
    assert_true(stage->scene.plot.from_ms <= 2000); /* the span has grown to hold it */
    assert_null(strstr(press(stage, PRESS_ESCAPE), "PAST"));
    press(stage, PRESS_LEFT);
    press(stage, PRESS_RIGHT);
    assert_null(strstr(press(stage, PRESS_RIGHT), "PAST"));
}

static void e_finds_the_events_and_capitals_are_for_the_present(void **state)
{
    struct stage *stage = live(state);
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, 48);
    assert_contains(press(stage, 'e'), "THROTTLED now");
    stage->loader->stop(stage->loader, &stage->stream, NULL);
    stage_run(stage, 60);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "Throttled by heat");
    assert_contains(frame, "yes x4");
    assert_null(strstr(frame, "THROTTLED"));
    assert_null(strstr(frame, "stopped"));
    assert_contains(line_with(press(stage, 'E'), "Slowed by heat"), "no");
    assert_int_equal(stage->scene.cursor_ms, 5000);
}

static void a_long_run_is_thinned_but_keeps_its_events_and_facts(void **state)
{
    struct stage *stage = live(state);
    const struct past *past = &stage->scene.watch->past;
    stream_fact(&stage->stream, FACT_RUN_LABEL, NULL, "first");
    hold(stage, 40, 777);
    stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "lid on");
    hold(stage, 41, 3);
    stream_fact(&stage->stream, FACT_RUN_LABEL, NULL, "second");
    hold(stage, 42, 3);
    stream_withdraw(&stage->stream, FACT_RUN_LABEL, NULL);
    hold(stage, 43, 5000);
    assert_int_equal(past->count, PAST_SAMPLES);
    assert_int_equal(past_time(past, 0), 0);
    assert_int_equal(past_time(past, past->count - 1) - past_time(past, past->count - 61), 60000);

    struct recollection then;
    watch_recall(&then, stage->scene.watch, 777000);
    assert_int_equal(then.model.t_ms, 777000);
    assert_near(then.watch.summary.now.temp_c, 41, 0);
    assert_string_equal(model_fact(&then.model, FACT_RUN_LABEL, NULL), "first");
    recollection_free(&then);
}

static void a_click_starts_no_load_however_often(void **state)
{
    struct stage *stage = live(state);
    hold(stage, 50, 3);
    click(stage, "b burn");
    assert_contains(click(stage, "b burn"), "Press Enter or b to start burn.");
    assert_int_equal(sent_count, 0);
    press(stage, '\r');
    assert_int_equal(sent_count, 1);
    assert_string_equal(last_sent.text, "burn");
    click(stage, "b burn");
    press(stage, 'z');
    press(stage, '\r');
    assert_int_equal(sent_count, 1);

    stage->options.tests = &(struct test_choice){"soak", "five minutes"};
    stage->options.test_count = 1;
    click(stage, "T test");
    click(stage, "five minutes");
    click(stage, "five minutes");
    assert_null(stage->scene.chosen_test);
    press(stage, '\r');
    assert_ptr_equal(stage->scene.chosen_test, stage->options.tests);
}

static void clicks_choose_a_view_and_a_moment(void **state)
{
    struct stage *stage = live(state);
    hold(stage, 50, 100);
    assert_contains(click(stage, "-30s"), "PAST");
    assert_in_range(99000 - stage->scene.cursor_ms, 28000, 33000);
    click(stage, "3 power");
    assert_int_equal(stage->scene.view, VIEW_POWER);
    stage->scene.mouse = false;
    click(stage, "2 cpu");
    assert_int_equal(stage->scene.view, VIEW_POWER);
}

/* A NUL-free text, in which '|' is a wait that is too long. Returns the keys as text, with '@' for a click.
 */
static const char *decode(const char *bytes)
{
    static char out[16];
    struct key_decoder decoder = {0};
    out[0] = '\0';
    for (; *bytes; bytes++) {
        int keys[2], count = 0;
        if (*bytes != '|')
            count = keys_decode(&decoder, (unsigned char)*bytes, keys);
        else if (keys_unfinished(&decoder))
            keys_give_up(&decoder);
        for (int i = 0; i < count; i++)
            text_append(out, sizeof out, "%c",
                        keys[i] == PRESS_CLICK ? '@'
                        : keys[i] > UINT8_MAX  ? '#'
                                               : keys[i]);
    }
    return out;
}

static void no_part_of_a_mouse_report_is_taken_for_a_key(void **state)
{
    (void)state;
    assert_string_equal(decode("\033[<0;12;5M\033[<0;12;5mq"), "@q");
    assert_string_equal(decode("\033[<2;12;5M\033[<2;12;5m\033[<64;1;1M"), "#");
    assert_string_equal(decode("\033[M yb\033[M#ybq"), "@q");
    assert_string_equal(decode("\033[<0;1|2;5m"), "@");
    assert_string_equal(decode("\033[|<0;12;5m"), "@");
    assert_string_equal(decode("\033|[<0;12;5m"), "[@");
    assert_string_equal(decode("\033|[M#yb"), "[@");
    assert_string_equal(decode("\033|Mq"), "Mq");
    assert_string_equal(decode("\033OMq"), "q");
}

static void escape_closes_one_thing_at_a_time(void **state)
{
    struct stage *stage = live(state);
    hold(stage, 50, 3);
    press(stage, PRESS_LEFT);
    assert_contains(press(stage, 'h'), "Help");
    assert_contains(press(stage, PRESS_F2), "Settings");
    const char *frame = press(stage, PRESS_ESCAPE);
    assert_true(strstr(frame, "PAST") && !strstr(frame, "Settings") && !strstr(frame, "Help"));
    assert_contains(press(stage, 'x'), "Press ? for help");
}

static void a_users_key_wins_over_the_newer_ones(void **state)
{
    struct stage *stage = live(state);
    for (const char *key = "heEoT"; *key; key++) {
        stage->options.load_keys = &(struct load_key){*key, "mine"};
        stage->options.load_key_count = 1;
        sent_count = 0;
        press(stage, *key);
        assert_true(sent_count == 1 && !stage->scene.help && !stage->scene.menu.kind);
    }
}

static void the_settings_change_the_interval_and_the_graphs(void **state)
{
    struct stage *stage = live(state);
    hold(stage, 50, 3);
    press(stage, PRESS_F2);
    press(stage, PRESS_DOWN);
    press(stage, PRESS_LEFT);
    assert_true(last_sent.kind == CONTROL_INTERVAL && last_sent.amount == 500);
    press(stage, ' ');
    assert_int_equal(last_sent.kind, CONTROL_STOP_LOADS);

    char text[TEXT_SIZE];
    stream_put(&stage->stream, ROLE_TEMP, "nvme0", 41);
    press(stage, PRESS_END);
    assert_contains(press(stage, '\r'), "> [x] temp[nvme0]");
    assert_string_equal(graph_list_text(&stage->scene.watch->picks, text, sizeof text),
                        "soc.temp,soc.clock,cpu.load,temp[nvme0]");
}

static void the_past_and_the_menus_draw_at_every_size(void **state)
{
    struct stage *stage = live(state);
    stage_simulate(stage);
    stage_run(stage, 5);
    press(stage, PRESS_LEFT);
    for (int size = 1; size < 60; size += size < 8 ? 1 : 7) {
        stage->scene.view = (enum view)(size % VIEW_COUNT);
        stage->scene.menu.kind = size % 2 ? MENU_SETTINGS : MENU_NONE;
        const char *frame = stage_frame(stage, 3 * size, size);
        assert_true(size < 15 || (strstr(frame, "PAST") && strstr(frame, "SIMULATED")));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_cursor_stays_at_its_moment_while_the_run_goes_on),
        stage_test(e_finds_the_events_and_capitals_are_for_the_present),
        stage_test(a_long_run_is_thinned_but_keeps_its_events_and_facts),
        stage_test(a_click_starts_no_load_however_often),
        stage_test(clicks_choose_a_view_and_a_moment),
        stage_test(no_part_of_a_mouse_report_is_taken_for_a_key),
        stage_test(escape_closes_one_thing_at_a_time),
        stage_test(a_users_key_wins_over_the_newer_ones),
        stage_test(the_settings_change_the_interval_and_the_graphs),
        stage_test(the_past_and_the_menus_draw_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
