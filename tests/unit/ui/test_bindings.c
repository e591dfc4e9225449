#include "stage.h"

#include "ui/bindings.h"
#include "ui/keys.h"

static struct control last_sent;
static int sent_count;

static void keep(void *context, const struct control *control)
{
    (void)context;
    last_sent = *control;
    sent_count++;
}

static void press(struct stage *stage, int key)
{
    bindings_press(&stage->scene, (struct controls){keep}, key);
}

static void type(struct stage *stage, const char *keys)
{
    sent_count = 0;
    for (; *keys; keys++)
        press(stage, (unsigned char)*keys);
}

static void check_sends(struct stage *stage, const char *keys, enum control_kind kind, int64_t amount,
                        const char *text)
{
    type(stage, keys);
    assert_int_equal(sent_count, 1);
    assert_int_equal(last_sent.kind, kind);
    assert_true(last_sent.amount == amount);
    assert_string_equal(last_sent.text, text);
}

static void keys_control_the_loads_even_under_the_help(void **state)
{
    struct stage *stage = *state;
    stage->options.load_keys = &(struct load_key){'k', "kernel"};
    stage->options.load_key_count = 1;
    check_sends(stage, "m", CONTROL_TOGGLE_LOAD, 0, "memory");
    check_sends(stage, "k", CONTROL_TOGGLE_LOAD, 0, "kernel");
    check_sends(stage, "-", CONTROL_WORKERS, -1, "");
    check_sends(stage, "? ", CONTROL_STOP_LOADS, 0, "");
    assert_false(stage->scene.help);
    check_sends(stage, "?q", CONTROL_QUIT, 0, "");
}

static void a_note_takes_every_key_until_enter(void **state)
{
    check_sends(*state,
                "nyes q é\x7f"
                "ü \r",
                CONTROL_NOTE, 0, "yes q ü");
    check_sends(*state, "nwrong\025right\n", CONTROL_NOTE, 0, "right");
    check_sends(*state, "nnever mind\033r", CONTROL_TOGGLE_RECORDING, 0, "");
    type(*state, "n\x7f \r");
    assert_int_equal(sent_count, 0);
}

static void a_replay_starts_no_load(void **state)
{
    struct stage *stage = *state;
    stage->options.replay = true;
    stage_run(stage, 2);
    type(stage, "ysbmdrn");
    assert_int_equal(sent_count, 0);
    assert_contains(stage->scene.message.text, "replay");
    check_sends(stage, " ", CONTROL_PAUSE, 0, "");
    check_sends(stage, "E", CONTROL_EVENT, -1, "");
    press(stage, PRESS_LEFT);
    assert_true(last_sent.kind == CONTROL_SEEK_BY && last_sent.amount == -10000);
}

static void tab_goes_round_the_views_both_ways(void **state)
{
    struct stage *stage = *state;
    type(stage, "6\t\t");
    assert_int_equal(stage->scene.view, VIEW_OVERVIEW);
    press(stage, PRESS_BACK_TAB);
    assert_int_equal(stage->scene.view, VIEW_PROCESSES);
}

static void a_key_is_taken_exactly_when_it_does_something(void **state)
{
    struct stage *stage = *state;
    for (int key = '!'; key <= '~'; key++) {
        enum view view = key == '1' ? VIEW_CPU : VIEW_OVERVIEW;
        struct scene scene = {&stage->options, stage->scene.watch, view};
        sent_count = 0;
        bool acts = bindings_press(&scene, (struct controls){keep}, key) != REQUEST_NOTHING || sent_count ||
                    scene.view != view || scene.zoom || scene.help || scene.noting || scene.menu.kind;
        bool yields = strchr("p/7ho", key); /* settings that use these are older than they are */
        assert_int_equal(dashboard_key_is_taken((char)key), acts && !yields);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(keys_control_the_loads_even_under_the_help),
        stage_test(a_note_takes_every_key_until_enter),
        stage_test(a_replay_starts_no_load),
        stage_test(tab_goes_round_the_views_both_ways),
        stage_test(a_key_is_taken_exactly_when_it_does_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
