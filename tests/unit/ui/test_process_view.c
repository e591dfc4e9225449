#include "stage.h"

#include "base/text.h"
#include "ui/bindings.h"
#include "ui/keys.h"

static struct process_list list = {.lock = PTHREAD_MUTEX_INITIALIZER};
static int controls_sent;

static void count_control(void *context, const struct control *control)
{
    (void)context, (void)control;
    controls_sent++;
}

static const char *after_keys(struct stage *stage, const char *keys)
{
    for (; *keys; keys++)
        bindings_press(&stage->scene, (struct controls){count_control}, (unsigned char)*keys);
    return stage_frame(stage, 80, 24);
}

/* Process N has N MiB, and the lower its number the busier it is. */
static void show_a_hundred(struct stage *stage)
{
    enum { COUNT = 100 };
    stage->options.processes = &list;
    controls_sent = 0;
    stage_run(stage, 1);
    after_keys(stage, "3p");
    struct process_rows rows = {must_alloc(COUNT, sizeof *rows.items), COUNT};
    for (int i = 0; i < COUNT; i++) {
        rows.items[i] =
            (struct process_row){i + 1, .user = "pi", .cpu_percent = COUNT - i, .memory_mib = i + 1};
        text_format(rows.items[i].name, PROCESS_NAME_SIZE, "query%03d", i + 1);
    }
    process_list_replace(&list, rows);
}

static void it_sorts_and_scrolls_under_its_headings(void **state)
{
    struct stage *stage = *state;
    show_a_hundred(stage);
    assert_contains(after_keys(stage, ""), "      1 pi          100.0      1.0 query001");
    const char *frame = after_keys(stage, "M");
    assert_true(strstr(frame, "query100") && !strstr(frame, "query001"));
    bindings_press(&stage->scene, (struct controls){count_control}, PRESS_END);
    frame = after_keys(stage, "");
    assert_true(strstr(frame, "query001") && strstr(frame, "PID") && !strstr(frame, "query100"));

    after_keys(stage, "p");
    assert_int_equal(stage->scene.view, VIEW_POWER);
    assert_int_not_equal(process_list_demand(&list), PROCESSES_WANTED);
}

static void a_filter_takes_every_key_and_starts_no_load(void **state)
{
    struct stage *stage = *state;
    show_a_hundred(stage);
    const char *frame = after_keys(stage, "/qUEry07x\b");
    assert_contains(frame, "10 of 100 match");
    assert_true(strstr(frame, "query079") && !strstr(frame, "query001"));
    assert_contains(after_keys(stage, "\r"), "10 of 100 match");
    assert_contains(after_keys(stage, "\033"), "query001");
    assert_contains(after_keys(stage, "/100\r"), "1 of 100 match");
    assert_int_equal(controls_sent, 0);
}

static void a_users_key_wins(void **state)
{
    struct stage *stage = *state;
    stage->options.load_keys = &(struct load_key){'p', "mine"};
    stage->options.load_key_count = 1;
    controls_sent = 0;
    after_keys(stage, "p");
    assert_true(controls_sent == 1 && stage->scene.view == VIEW_OVERVIEW);
    assert_contains(after_keys(stage, "7"), "PID");
}

static void a_replay_shows_the_recorded_programs(void **state)
{
    struct stage *stage = *state;
    stage->options.replay = true;
    stream_fact(&stage->stream, FACT_PROCESS_NAME, "1", "ffmpeg");
    stream_put(&stage->stream, ROLE_PROCESS_CPU, "1", 380);
    stage_run(stage, 1);
    assert_contains(line_with(after_keys(stage, "p"), "ffmpeg"), "380.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(it_sorts_and_scrolls_under_its_headings),
        stage_test(a_filter_takes_every_key_and_starts_no_load),
        stage_test(a_users_key_wins),
        stage_test(a_replay_shows_the_recorded_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
