/* What 80x24 has room for. */
#include "stage.h"

#include "base/text.h"
#include "ui/panels/fields.h"

static struct process_list list = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void run_without_sensors(struct stage *stage)
{
    stage->options.processes = &list;
    stage->scene.watch->keeps_past = true;
    for (int i = 0; i < 5; i++) {
        stream_put(&stage->stream, ROLE_CPU_LOAD, NULL, 50);
        stream_put(&stage->stream, ROLE_CPU_LOAD, "0", 100);
        stream_put(&stage->stream, ROLE_CPU_LOAD, "1", 1);
        stream_put(&stage->stream, ROLE_CPU_IOWAIT, NULL, 0);
        stream_put(&stage->stream, ROLE_PROCESS_OTHERS, NULL, 50);
        stage_run(stage, 1);
    }
}

/* The lower its number, the busier and the smaller a process is. */
static void scan_forty(void)
{
    enum { COUNT = 40 };
    struct process_rows rows = {must_alloc(COUNT, sizeof *rows.items), COUNT};
    for (int i = 0; i < COUNT; i++) {
        rows.items[i] = (struct process_row){i + 1, .cpu_percent = COUNT - i, .memory_mib = i + 1};
        text_format(rows.items[i].name, PROCESS_NAME_SIZE, "job%02d", i + 1);
    }
    process_list_replace(&list, rows);
}

static void the_overview_lists_processes_from_scans_that_are_made_anyway(void **state)
{
    struct stage *stage = *state;
    run_without_sensors(stage);
    stage_frame(stage, 80, 24);
    assert_int_equal(process_list_demand(&list), PROCESSES_OWED);
    scan_forty();
    const char *frame = stage_frame(stage, 80, 24);
    assert_true(strstr(frame, "job01") && strstr(frame, "job16") && !strstr(frame, "job40"));
    assert_int_equal(process_list_demand(&list), PROCESSES_FOLLOWED);

    process_list_replace(&list, (struct process_rows){.sampled_ms = 200000});
    frame = stage_frame(stage, 80, 24);
    assert_true(strstr(frame, "LARGEST, 3 min ago") && strstr(frame, "job40") && !strstr(frame, "CPU %"));
    assert_int_equal(process_list_demand(&list), PROCESSES_FOLLOWED);
}

static void view_2_plots_each_cpu_with_its_past(void **state)
{
    struct stage *stage = *state;
    run_without_sensors(stage);
    stage->scene.view = VIEW_CPU;
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "cpu0 %");
    assert_contains(frame, "cpu1 %");
    assert_contains(frame, "_____");
    assert_contains(frame, "for I/O");
    assert_null(strstr(frame, "no readings"));
}

static void view_2_plots_every_cluster_and_a_capped_one_is_named(void **state)
{
    static const char *const clusters[][2] = {{"0", "0-3"}, {"4", "4-5"}, {"6", "6-7"}};
    struct stage *stage = *state;
    stream_fact(&stage->stream, FACT_SOC_MAX_MHZ, NULL, "2400");
    for (size_t i = 0; i < COUNT_OF(clusters); i++) {
        stream_fact(&stage->stream, FACT_CLUSTER_CPUS, clusters[i][0], "%s", clusters[i][1]);
        stream_fact(&stage->stream, FACT_CLUSTER_MAX_MHZ, clusters[i][0], "2400");
        stream_put(&stage->stream, ROLE_CLUSTER_CLOCK, clusters[i][0], i == 1 ? 1200 : 2400);
        stream_put(&stage->stream, ROLE_CLUSTER_CLOCK_CAP, clusters[i][0], i == 1 ? 1200 : 2400);
    }
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 86);
    stream_put(&stage->stream, ROLE_SOC_CLOCK, NULL, 2400);
    stream_put(&stage->stream, ROLE_THROTTLE_HEAT, NULL, 1);
    stage_run(stage, 1);
    stage->scene.view = VIEW_CPU;
    for (int boxed = 0; boxed < 2; boxed++) {
        stage->canvas.glyphs = boxed ? &glyphs_braille : &glyphs_ascii;
        const char *frame = stage_frame(stage, 80, 24);
        assert_true(strstr(frame, "CPUs 0-3 at 2400") && strstr(frame, "CPUs 4-5 at 1200") &&
                    strstr(frame, "CPUs 6-7 at 2400"));
    }
    assert_contains(line_with(stage_frame(stage, 140, 45), "Speed  "), "50% CPUs 4-5");
}

static const char *abridged(struct stage *stage, int cols, const char *ending)
{
    canvas_resize(&stage->canvas, cols, 1);
    canvas_clear(&stage->canvas);
    struct pen pen = pen_on(&stage->canvas, (struct rect){0, 0, cols, 1});
    write_abridged(&pen, STYLE_TEXT, "It fell to 4.5 V. It rose; it fell again later.", ending);
    canvas_text(&stage->canvas, &stage->text);
    return text_trim(stage->text.data);
}

static void long_words_stop_after_a_sentence_and_say_so(void **state)
{
    assert_string_equal(abridged(*state, 50, ". More."), "It fell to 4.5 V. It rose; it fell again later.");
    assert_string_equal(abridged(*state, 40, ". More."), "It fell to 4.5 V. It rose. More.");
    assert_string_equal(abridged(*state, 25, ". More."), "It fell to 4.5 V. More.");
    assert_string_equal(abridged(*state, 20, ". More."), "It fell to 4.5 V...");
}

static void a_long_finding_is_not_cut_in_a_word(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, 120);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "The board reported under-voltage");
    assert_null(strchr(frame, '>'));
}

static void a_flag_that_first_answers_yes_has_no_beginning(void **state)
{
    struct stage *stage = *state;
    for (int i = 0; i < 4; i++) {
        stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 86);
        if (i)
            stream_put(&stage->stream, ROLE_THROTTLE_HEAT, NULL, 1);
        stage_run(stage, 1);
    }
    assert_contains(stage_frame(stage, 80, 24), "THROTTLED by heat: since the first reading");
}

static const char *with_link_drops(struct stage *stage, int drops)
{
    stream_fact(&stage->stream, FACT_NET_KIND, "eth0", "ethernet");
    stream_put(&stage->stream, ROLE_NET_CARRIER_DROPS, "eth0", drops);
    stage_run(stage, 1);
    stage->scene.view = VIEW_STORAGE;
    return stage_frame(stage, 80, 24);
}

static void the_drop_of_a_link_at_boot_is_not_shown(void **state)
{
    assert_null(strstr(with_link_drops(*state, 1), "link drops"));
    assert_contains(with_link_drops(*state, 3), "link drops 2 in this run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_overview_lists_processes_from_scans_that_are_made_anyway),
        stage_test(view_2_plots_each_cpu_with_its_past),
        stage_test(view_2_plots_every_cluster_and_a_capped_one_is_named),
        stage_test(long_words_stop_after_a_sentence_and_say_so),
        stage_test(a_long_finding_is_not_cut_in_a_word),
        stage_test(a_flag_that_first_answers_yes_has_no_beginning),
        stage_test(the_drop_of_a_link_at_boot_is_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
