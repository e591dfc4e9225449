#include "unit.h"

#include "base/text.h"
#include "model/cpu_list.h"
#include "model/queue.h"
#include "model/stream.h"

static void values_print_exactly(void **state)
{
    (void)state;
    char text[VALUE_TEXT];
    assert_string_equal(value_text(text, 85100, 3), "85.1");
    assert_string_equal(value_text(text, -5, 3), "-0.005");
    assert_string_equal(value_text(text, 0, 2), "0");
    assert_string_equal(value_text(text, 2400, 0), "2400");
    assert_string_equal(value_text(text, VALUE_DENIED, 0), "");
    assert_true(value_from_number(NAN, 1) == VALUE_ABSENT);
    assert_true(value_from_number(1e300, 1) == VALUE_ABSENT);
}

static void text_from_devices_is_cleaned(void **state)
{
    (void)state;
    struct stream stream;
    stream_init(&stream, (struct sink){0});
    stream_fact(&stream, FACT_USB_NAME, "1-2", "a\x1b[2J\xc2\x9b\xff\tb \xc3\xa9");
    assert_string_equal(model_fact(&stream.model, FACT_USB_NAME, "1-2"), "a?[2J?? b \xc3\xa9");
    stream_withdraw(&stream, FACT_USB_NAME, "1-2");
    assert_null(model_fact(&stream.model, FACT_USB_NAME, "1-2"));
    stream_free(&stream);
}

static void a_late_consumer_learns_the_state(void **state)
{
    (void)state;
    struct stream stream;
    struct model late;
    stream_init(&stream, (struct sink){0});
    model_init(&late);
    stream_put(&stream, ROLE_CPU_LOAD, "3", 50);
    stream.now_ms = 700;
    stream_event(&stream, EVENT_LOAD_START, "yes", 4, "started");
    model_retell(&stream.model, model_sink(&late));
    assert_int_equal(model_find_id(&late, "cpu.load[3]"), 0);
    assert_int_equal(model_load(&late, "yes")->since_ms, 700);
    model_free(&late);
    stream_free(&stream);
}

struct tally {
    int samples, notes;
    int64_t dropped;
};

static void count(void *context, const struct record *record)
{
    struct tally *tally = context;
    tally->samples += record->type == RECORD_SAMPLE;
    if (record->type == RECORD_EVENT && record->event.kind == EVENT_GAP)
        tally->dropped += record->event.value;
    if (record->type == RECORD_EVENT && text_is(record->event.text, "kept"))
        tally->notes += (int)event_count(&record->event);
}

static void a_full_queue_drops_only_samples_and_says_so(void **state)
{
    (void)state;
    struct queue *queue = queue_new(1024, QUEUE_DROPS);
    struct stream stream;
    struct tally tally = {0};
    stream_init(&stream, queue_sink(queue));
    stream_put(&stream, ROLE_SOC_TEMP, NULL, 50);
    for (int i = 0; i < 100; i++) {
        stream_sample(&stream, false);
        stream_event(&stream, EVENT_NOTE, NULL, 0, "kept");
    }
    assert_true(queue_drain(queue, (struct sink){count, &tally}));
    stream_sample(&stream, false);
    queue_close(queue);
    assert_false(queue_drain(queue, (struct sink){count, &tally}));
    assert_int_equal(tally.notes, 100);
    assert_true(tally.dropped > 0);
    assert_int_equal(tally.samples + tally.dropped, 101);
    stream_free(&stream);
    queue_free(queue);
}

static void cpu_lists_may_have_holes(void **state)
{
    (void)state;
    struct cpu_list list;
    assert_int_equal(cpu_list_parse(&list, "0,2-3"), 3);
    assert_int_equal(list.numbers[1], 2);
    assert_int_equal(cpu_list_parse(&list, "4 5"), 2);
    assert_int_equal(cpu_list_parse(&list, NULL), 0);
}

static void durations_are_read_and_worded(void **state)
{
    (void)state;
    int64_t ms = 0;
    char text[DURATION_TEXT];
    assert_true(duration_parse("0.5", &ms) && ms == 500);
    assert_true(duration_parse("250ms", &ms) && ms == 250);
    assert_true(duration_parse("2h", &ms) && ms == 7200000);
    const char *wrong[] = {"", "-1", "1e3", "nan", "0x10", "5 s", "1,5", "1.2.3", "."};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(duration_parse(wrong[i], &ms));
    assert_string_equal(duration_words(text, 0.3), "0.3 s");
    assert_string_equal(duration_words(text, 190), "3 min 10 s");
    assert_string_equal(duration_stopwatch(text, 3723000), "1:02:03");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_print_exactly),
        cmocka_unit_test(text_from_devices_is_cleaned),
        cmocka_unit_test(a_late_consumer_learns_the_state),
        cmocka_unit_test(a_full_queue_drops_only_samples_and_says_so),
        cmocka_unit_test(cpu_lists_may_have_holes),
        cmocka_unit_test(durations_are_read_and_worded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
