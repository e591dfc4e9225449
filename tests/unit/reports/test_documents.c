#include "unit.h"

#include "base/text.h"
#include "model/stream.h"
#include "page/markup.h"
#include "reports/document.h"

struct bench {
    struct analysis *analysis;
    struct stream stream;
    struct buffer text;
};

static int set_up(void **state)
{
    static struct bench bench;
    bench = (struct bench){.analysis = analysis_new((struct sink){0})};
    stream_init(&bench.stream, analysis_sink(bench.analysis));
    stream_begin(&bench.stream, (struct begin){TIME_UNKNOWN});
    *state = &bench;
    return 0;
}

static int tear_down(void **state)
{
    struct bench *bench = *state;
    buffer_free(&bench->text);
    stream_free(&bench->stream);
    analysis_free(bench->analysis);
    return 0;
}

/* Ten seconds with this many workers. `heat` is the flag: 0, 1 or NAN. */
static void hold(struct stream *stream, int workers, double heat)
{
    stream_event(stream, stream->model.load_count ? EVENT_LOAD_CHANGE : EVENT_LOAD_START, "yes", workers,
                 "yes");
    for (int second = 0; second < 10; second++) {
        stream->now_ms += 1000;
        stream_put(stream, ROLE_SOC_TEMP, NULL, 60 + workers);
        stream_put(stream, ROLE_THROTTLE_HEAT, NULL, heat);
        stream_sample(stream, false);
    }
}

static const char *written(struct bench *bench, const struct page_format *format, size_t width)
{
    struct run run;
    stream_event(&bench->stream, EVENT_END, NULL, 0, "end");
    run_init(&run, bench->analysis, NULL, NULL);
    buffer_clear(&bench->text);
    document_write(&(struct page){format, &bench->text, width}, &run, 1);
    run_free(&run);
    return bench->text.data;
}

static void score(struct stream *stream, const char *key, const char *label, const char *column, int value)
{
    stream_fact(stream, FACT_SCORE_VALUE, key, "%d", value);
    stream_fact(stream, FACT_SCORE_LABEL, key, "%s", label);
    stream_fact(stream, FACT_SCORE_UNIT, key, "MB/s");
    stream_fact(stream, FACT_SCORE_COLUMN, key, "%s", column);
}

static void steps_say_how_many_cores_were_held(void **state)
{
    struct bench *bench = *state;
    stream_put(&bench->stream, ROLE_SOC_CLOCK, NULL, 2400);
    for (int workers = 1; workers <= 4; workers++)
        hold(&bench->stream, workers, workers > 2);
    assert_contains(written(bench, &page_text, 0), "the cooler held 2 of the 4 cores tried");
    assert_contains(written(bench, &page_markdown, 0), "| 3 | 10 s | 63.0 | 63.0 | yes |");
}

static void without_flags_no_cores_are_claimed_and_no_score_vouched_for(void **state)
{
    struct bench *bench = *state;
    hold(&bench->stream, 1, NAN);
    hold(&bench->stream, 2, NAN);
    stream_fact(&bench->stream, FACT_RUN_COMMAND, NULL, "make -j2");
    const char *text = written(bench, &page_text, 0);
    assert_null(strstr(text, "the cooler held"));
    assert_contains(text, "cannot tell whether it was taken at full speed");
}

static void scores_with_columns_form_a_table(void **state)
{
    struct bench *bench = *state;
    stream_put(&bench->stream, ROLE_SOC_CLOCK, NULL, 2400);
    hold(&bench->stream, 4, 0);
    score(&bench->stream, "a", "AES", "16 B", 5);
    score(&bench->stream, "b", "AES", "8 KiB", 1200);
    score(&bench->stream, "c", "SHA", "8 KiB", 700);
    score(&bench->stream, "d", "Read", "", 385);
    stream_fact(&bench->stream, FACT_SCORE_NOTE, "d", "the link is the limit");
    const char *text = written(bench, &page_text, 0);
    assert_contains(text, "  taken at full speed\n");
    assert_contains(text, "MB/s  16 B  8 KiB\n"
                          "AES      5   1200\n"
                          "SHA      -    700\n");
    assert_contains(text, "Read  385 MB/s (the link is the limit)\n");
}

static void text_fits_a_narrow_terminal(void **state)
{
    struct bench *bench = *state;
    hold(&bench->stream, 4, 1);
    for (int size = 16; size <= 16384; size *= 2) {
        char name[16];
        text_format(name, sizeof name, "%d B", size);
        score(&bench->stream, name, "AES", name, size + 1);
    }
    const char *text = written(bench, &page_text, 40);
    assert_contains(text, "16385");
    for (const char *line = text; *line; line = strchr(line, '\n') + 1)
        assert_in_range(strcspn(line, "\n"), 0, 39);
}

static void markup_drops_a_character_that_was_cut(void **state)
{
    struct bench *bench = *state;
    markup_text(&bench->text, "<\"é'&\xe2\x82");
    assert_string_equal(bench->text.data, "&lt;&quot;é&#39;&amp;");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(steps_say_how_many_cores_were_held),
        TEST(without_flags_no_cores_are_claimed_and_no_score_vouched_for),
        TEST(scores_with_columns_form_a_table),
        TEST(text_fits_a_narrow_terminal),
        TEST(markup_drops_a_character_that_was_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
