/* What whole frames say. */
#include "stage.h"

#include "base/text.h"

static const struct glyphs *const glyph_sets[] = {&glyphs_ascii, &glyphs_console, &glyphs_braille};

static void add_awkward_names(struct stage *stage)
{
    static const char name[] =
        "固态硬盘 é\u0301 🔥 a name that goes on and on, 固态硬盘固态硬盘固态硬盘固态硬盘固态硬盘固态硬盘";
    stream_fact(&stage->stream, FACT_USB_NAME, "1-1", "%s", name);
    stream_fact(&stage->stream, FACT_PCIE_NAME, "0001:01:00.0", "%s", name);
    stream_fact(&stage->stream, FACT_RUN_LABEL, NULL, "%s", name);
    stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "%s", name);
    text_copy(stage->scene.note, sizeof stage->scene.note, name);
}

static void every_view_draws_at_every_size_and_says_simulated(void **state)
{
    static const int widths[] = {1, 2, 3, 5, 9, 12, 21, 40, 59, 60, 80, 116, 181};
    static const int heights[] = {1, 2, 3, 4, 5, 7, 10, 20, 24, 32, 50};
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_BURN, "burn");
    stage_run(stage, 12);
    add_awkward_names(stage);

    unsigned turn = 0;
    for (size_t w = 0; w < COUNT_OF(widths); w++) {
        for (size_t h = 0; h < COUNT_OF(heights); h++) {
            for (int view = 0; view < VIEW_COUNT; view++, turn++) {
                stage->canvas.glyphs = glyph_sets[(w + h + turn / 7) % COUNT_OF(glyph_sets)];
                stage->scene.view = (enum view)view;
                stage->scene.zoom = (enum zoom)(turn / 5 % ZOOM_COUNT);
                stage->scene.scroll = (int)(turn % 23);
                stage->scene.help = turn % 11 == 0;
                stage->scene.noting = turn % 13 == 0;
                stage->options.replay = turn % 17 == 0;
                text_copy(stage->scene.message.text, TEXT_SIZE, turn % 19 ? "" : stage->scene.note);
                const char *frame = stage_frame(stage, widths[w], heights[h]);
                if (widths[w] >= 9 && heights[h] >= 2)
                    assert_contains(frame, "SIMULATED");
            }
        }
    }
}

static void the_largest_screen_and_an_empty_run_draw(void **state)
{
    struct stage *stage = *state;
    stage->canvas.glyphs = &glyphs_braille;
    for (int view = 0; view < VIEW_COUNT; view++) {
        stage->scene.view = (enum view)view;
        assert_contains(stage_frame(stage, 80, 24), "Waiting for the first readings");
    }
    stage_simulate(stage);
    stage_run(stage, 3);
    stage->scene.view = VIEW_OVERVIEW;
    assert_contains(stage_frame(stage, 5000, 60), "Gen2 x1");
}

static void the_word_throttled_is_there_only_while_it_holds(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 5);
    stage_load(stage, LOAD_YES, "yes");
    stage_run(stage, 50);
    assert_contains(stage_frame(stage, 40, 10), "THROTTLED by heat");

    stage->loader->stop(stage->loader, &stage->stream, NULL);
    stage_run(stage, 30);
    for (int view = 0; view < VIEW_COUNT; view++) {
        stage->scene.view = (enum view)view;
        assert_null(strstr(stage_frame(stage, 200, 60), "THROTTLED"));
    }
}

static void the_burn_load_shows_its_scores_for_each_core(void **state)
{
    struct stage *stage = *state;
    stage_simulate(stage);
    stage_run(stage, 2);
    stage_load(stage, LOAD_BURN, "burn");
    stage_load(stage, LOAD_MEMORY, "memory");
    stage_run(stage, 3);
    stage->scene.view = VIEW_CPU;
    const char *frame = stage_frame(stage, 80, 40);
    assert_contains(line_with(frame, "cpu3"), "GFLOPS");
    assert_contains(line_with(frame, "cpu3"), "MHz");
    assert_contains(line_with(frame, "Burn "), "per W");
    assert_contains(line_with(frame, "Burn "), "GB/s");
}

static void a_missing_value_says_why(void **state)
{
    struct stage *stage = *state;
    struct stream *stream = &stage->stream;
    stream_set_value(stream, stream_series(stream, ROLE_SOC_TEMP, NULL, NULL), VALUE_STALE);
    stream_set_value(stream, stream_series(stream, ROLE_SOC_CLOCK, NULL, NULL), VALUE_DENIED);
    stream_set_value(stream, stream_series(stream, ROLE_TEMP, "nvme0", NULL), VALUE_DENIED);
    stream_series(stream, ROLE_POWER_INPUT, NULL, NULL);
    stage_run(stage, 2);
    const char *frame = stage_frame(stage, 140, 45);
    assert_contains(frame, "temp stale | clock denied");
    assert_contains(line_with(frame, "nvme0"), "denied");
    assert_contains(line_with(frame, "Input"), "absent");
    assert_contains(line_with(frame, "Under-voltage"), "unknown");
    assert_null(strstr(frame, "0.0"));
}

static void a_log_that_is_silent_on_the_cutoff_does_not_claim_none(void **state)
{
    struct stage *stage = *state;
    stage->scene.view = VIEW_CPU;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 60);
    stage_run(stage, 1);
    assert_null(strstr(stage_frame(stage, 140, 45), "Cut-off"));
    stream_fact(&stage->stream, FACT_RUN_CUTOFF_NOTE, NULL, "no cut-off");
    assert_contains(line_with(stage_frame(stage, 140, 45), "Cut-off"), "none");
}

static void declare_cpus(struct stage *stage, int count, const char *online, int hole)
{
    for (int cpu = 0; cpu < count; cpu++) {
        char name[VALUE_TEXT];
        if (cpu != hole)
            stream_put(&stage->stream, ROLE_CPU_LOAD, value_text(name, cpu, 0), 100);
    }
    stream_fact(&stage->stream, FACT_CPU_ONLINE, NULL, "%s", online);
    stage_run(stage, 1);
}

static void a_hole_in_the_cpu_numbers_is_offline(void **state)
{
    declare_cpus(*state, 4, "0,2-3", 1);
    assert_contains(stage_frame(*state, 80, 24), "cpu1 offline");
}

static void many_cpus_fit_the_overview_and_scroll_in_their_view(void **state)
{
    struct stage *stage = *state;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 50);
    for (int i = 0; i < 3; i++) /* they compete for the rows */
        stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "note");
    declare_cpus(stage, 256, "0-2,4-255", 3);
    const char *frame = stage_frame(stage, 80, 24);
    assert_contains(frame, "cpu0   ###x#### ########");
    assert_contains(frame, "now");
    assert_contains(frame, "cpu192 ######## ######## ######## +40");
    assert_null(strstr(stage_frame(stage, 140, 50), "# +"));

    stage->scene.view = VIEW_CPU;
    assert_null(strstr(stage_frame(stage, 80, 24), "cpu255"));
    bool seen = false;
    for (int pages = 0; pages < 30 && !seen; pages++) {
        stage->scene.scroll += stage->scene.page_rows;
        seen = strstr(stage_frame(stage, 80, 24), "cpu255");
    }
    assert_true(seen);
}

static void wide_names_leave_the_boxes_whole(void **state)
{
    struct stage *stage = *state;
    stage->canvas.glyphs = &glyphs_braille;
    stage_simulate(stage);
    stage_run(stage, 2);
    add_awkward_names(stage);
    stage->scene.view = VIEW_POWER;
    for (int cols = 70; cols < 74; cols++) {
        const char *line = line_with(stage_frame(stage, cols, 60), "1-1 固态硬盘");
        assert_true(text_starts(line, "│") && text_ends(line, " │"));
    }
    stage->canvas.glyphs = &glyphs_ascii;
    assert_contains(stage_frame(stage, 80, 60), "1-1 ???? ");
}

static void old_events_are_forgotten_and_counted(void **state)
{
    struct stage *stage = *state;
    stage_run(stage, 1);
    for (int i = 0; i < KEPT_EVENTS + 7; i++)
        stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "number %d.", i);
    assert_string_equal(watch_event(stage->scene.watch, KEPT_EVENTS - 1)->text, "number 7.");
    assert_null(watch_event(stage->scene.watch, KEPT_EVENTS));
    stage->scene.view = VIEW_EVENTS;
    stage->scene.scroll = 1000;
    assert_contains(stage_frame(stage, 120, 40), "7 earlier events");
}

static void a_merged_event_shows_its_count(void **state)
{
    struct stage *stage = *state;
    stage_run(stage, 1);
    stream_pass_event(&stage->stream,
                      (struct event){0, EVENT_DEVICE_ADDED, "usb:1-1", 0, "hub connected", 412});
    stage->scene.view = VIEW_EVENTS;
    assert_contains(stage_frame(stage, 120, 40), "hub connected (412 times in all)");
}

static void a_new_beginning_forgets_the_run(void **state)
{
    struct stage *stage = *state;
    stream_put(&stage->stream, ROLE_SOC_TEMP, NULL, 71.5);
    stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "lid on");
    stage_run(stage, 5);
    assert_contains(stage_frame(stage, 80, 24), "lid on");

    sink_put(watch_sink(stage->scene.watch), &(struct record){RECORD_BEGIN, .begin = {TIME_UNKNOWN}});
    const char *frame = stage_frame(stage, 80, 24);
    assert_null(strstr(frame, "lid on"));
    assert_null(strstr(frame, "71.5"));
}

static void a_test_shows_its_phase_and_progress(void **state)
{
    struct stage *stage = *state;
    stream_event(&stage->stream, EVENT_PHASE, "load", 60000, "load for 60 s");
    stage_run(stage, 31);
    const char *line = line_with(stage_frame(stage, 40, 10), "TEST load");
    assert_contains(line, "[#######       ] 0:30 of 1:00");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(every_view_draws_at_every_size_and_says_simulated),
        stage_test(the_largest_screen_and_an_empty_run_draw),
        stage_test(the_word_throttled_is_there_only_while_it_holds),
        stage_test(the_burn_load_shows_its_scores_for_each_core),
        stage_test(a_missing_value_says_why),
        stage_test(a_log_that_is_silent_on_the_cutoff_does_not_claim_none),
        stage_test(a_hole_in_the_cpu_numbers_is_offline),
        stage_test(many_cpus_fit_the_overview_and_scroll_in_their_view),
        stage_test(wide_names_leave_the_boxes_whole),
        stage_test(old_events_are_forgotten_and_counted),
        stage_test(a_merged_event_shows_its_count),
        stage_test(a_new_beginning_forgets_the_run),
        stage_test(a_test_shows_its_phase_and_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
