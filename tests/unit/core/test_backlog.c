/* Storms behind a stalled consumer: what reaches it in the end, by way of a recording's lines. */
#include "unit.h"

#include "base/text.h"
#include "model/queue.h"
#include "recording/decoder.h"
#include "recording/encoder.h"

enum { CAPACITY = 4096, STORM = 20000, MOST_RECORDS = 600 };

struct heard_event {
    struct event event;
    char subject[ID_SIZE], text[ID_SIZE];
    bool loaded, device_known;
    double temp_c;
};

static struct {
    struct queue *queue;
    struct stream producer, consumer;
    struct encoder encoder;
    struct decoder *decoder;
    struct heard_event events[MOST_RECORDS];
    size_t records, event_count, samples;
} rig;

static void hear(void *context, const struct record *record)
{
    (void)context;
    const struct model *model = &rig.consumer.model;
    rig.samples += record->type == RECORD_SAMPLE;
    if (record->type != RECORD_EVENT)
        return;
    struct heard_event *heard = &rig.events[rig.event_count++];
    *heard = (struct heard_event){record->event, .loaded = model->load_count > 0,
                                  .device_known = model_fact(model, FACT_DISK_BUS, "sda") != NULL,
                                  .temp_c = model_number(model, ROLE_SOC_TEMP, NULL)};
    text_copy(heard->subject, ID_SIZE, record->event.subject);
    text_copy(heard->text, ID_SIZE, record->event.text);
}

static void transcribe(void *context, const struct record *record)
{
    (void)context;
    struct buffer line = {0};
    struct error error;
    assert_true(++rig.records < MOST_RECORDS);
    encoder_put(&rig.encoder, record, &line);
    line.data[line.length - 1] = '\0';
    int result = decoder_take(rig.decoder, line.data, &error);
    assert_true(result == DECODED_OTHER || result == DECODED_SAMPLE);
    buffer_free(&line);
}

static void drain(void)
{
    queue_drain(rig.queue, (struct sink){transcribe});
}

static int set_up(void **state)
{
    (void)state;
    memset(&rig, 0, sizeof rig);
    rig.queue = queue_new(CAPACITY, QUEUE_DROPS);
    stream_init(&rig.producer, queue_sink(rig.queue));
    stream_init(&rig.consumer, (struct sink){hear});
    rig.decoder = decoder_new(&rig.consumer, (struct time_judge){0});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    decoder_free(rig.decoder);
    stream_free(&rig.producer);
    stream_free(&rig.consumer);
    queue_free(rig.queue);
    return 0;
}

static void say(enum event_kind kind, const char *subject, int64_t value)
{
    rig.producer.now_ms++;
    stream_event(&rig.producer, kind, subject, value, "at %lld", (long long)rig.producer.now_ms);
}

static void fill(void)
{
    for (int i = 0; i < CAPACITY / 16; i++)
        say(EVENT_NOTICE, "", 0);
}

static void sample(double temp_c, bool essential)
{
    stream_put(&rig.producer, ROLE_SOC_TEMP, NULL, temp_c);
    struct sample taken = {++rig.producer.now_ms, rig.producer.model.values, 1, .essential = essential};
    sink_put(rig.producer.sink, &(struct record){RECORD_SAMPLE, .sample = taken});
}

static const struct heard_event *first(enum event_kind kind, const char *subject)
{
    size_t at = 0;
    while (at < rig.event_count &&
           (rig.events[at].event.kind != kind || !text_is(rig.events[at].subject, subject)))
        at++;
    assert_true(at < rig.event_count);
    return &rig.events[at];
}

static struct event total(enum event_kind kind, bool only_loaded)
{
    struct event sum = {0};
    for (size_t i = 0; i < rig.event_count; i++)
        if (rig.events[i].event.kind == kind && (rig.events[i].loaded || !only_loaded)) {
            sum.count += event_count(&rig.events[i].event);
            sum.value += rig.events[i].event.value;
        }
    return sum;
}

static void every_kind_keeps_its_first_and_its_count(void **state)
{
    (void)state;
    fill();
    int64_t start_ms = rig.producer.now_ms;
    for (int i = 0; i < STORM / 10; i++)
        for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++)
            say(kind, "it", 2);
    drain();
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (kind == EVENT_NOTICE)
            continue;
        char text[ID_SIZE];
        int64_t t_ms = start_ms + 1 + kind;
        assert_int_equal(first(kind, "it")->event.t_ms, t_ms);
        assert_string_equal(first(kind, "it")->text,
                            text_format(text, sizeof text, "at %lld", (long long)t_ms));
        assert_int_equal(total(kind, false).count, STORM / 10 + (kind == EVENT_GAP));
    }
    assert_int_equal(total(EVENT_CLOCK_STEP, false).value, 2 * STORM / 10);
    assert_int_equal(total(EVENT_GAP, false).value, 2 * STORM / 10);
    assert_non_null(strstr(first(EVENT_GAP, "events")->text, "repeated events merged"));
}

static void a_disk_does_not_hide_behind_keyboards(void **state)
{
    (void)state;
    char subject[ID_SIZE];
    for (int i = 0; i < STORM; i++)
        say(EVENT_DEVICE_REMOVED, text_format(subject, sizeof subject, "usb:1-%d", i), 0);
    stream_fact(&rig.producer, FACT_DISK_BUS, "sda", "usb");
    say(EVENT_DEVICE_REMOVED, "disk:sda", 0);
    stream_withdraw_device(&rig.producer, "disk", "sda");
    drain();
    assert_true(first(EVENT_DEVICE_REMOVED, "disk:sda")->device_known);
    assert_null(model_fact(&rig.consumer.model, FACT_DISK_BUS, "sda"));
    assert_int_equal(total(EVENT_DEVICE_REMOVED, false).count, STORM + 1);
}

static void what_happened_under_load_is_counted_there(void **state)
{
    (void)state;
    fill();
    for (int i = 0; i < STORM; i++) {
        say(EVENT_DEVICE_REMOVED, "usb:1-1", 0);
        say(EVENT_LOAD_START, "burn", 4);
        if (i >= STORM - 3)
            say(EVENT_DEVICE_REMOVED, "usb:1-1", 0);
        say(EVENT_LOAD_STOP, "burn", 0);
    }
    drain();
    assert_int_equal(total(EVENT_DEVICE_REMOVED, true).count, 3);
    assert_int_equal(rig.consumer.model.load_count, 0);
}

static void loads_and_phase_end_as_they_stand(void **state)
{
    (void)state;
    char name[ID_SIZE];
    say(EVENT_LOAD_START, "early", 1);
    for (int i = 1; i <= STORM; i++) {
        say(EVENT_PHASE, i % 2 ? "idle" : "load", i);
        say(EVENT_LOAD_START, text_format(name, sizeof name, "load%d", i), 1);
        say(EVENT_LOAD_FAILED, name, 1);
        say(EVENT_LOAD_STOP, "burn", 0);
        say(EVENT_LOAD_START, "burn", 4);
    }
    say(EVENT_LOAD_CHANGE, "burn", 3);
    say(EVENT_LOAD_STOP, "early", 0);
    say(EVENT_LOAD_START, "late", 2);
    drain();
    const struct model *model = &rig.consumer.model;
    assert_int_equal(model->load_count, 2);
    assert_int_equal(model_load(model, "burn")->workers, 3);
    assert_int_equal(model_load(model, "late")->workers, 2);
    assert_int_equal(model->phase.length_ms, STORM);
    assert_int_equal(total(EVENT_LOAD_FAILED, false).count, STORM);
}

static void facts_end_with_their_latest_values(void **state)
{
    (void)state;
    char port[ID_SIZE];
    stream_fact(&rig.producer, FACT_USB_NAME, "old", "known before");
    drain();
    for (int i = 1; i <= STORM; i++) {
        stream_fact(&rig.producer, FACT_RUN_LABEL, NULL, "%d", i);
        stream_fact(&rig.producer, FACT_USB_NAME, text_format(port, sizeof port, "1-%d", i), "passing");
        stream_withdraw(&rig.producer, FACT_USB_NAME, port);
    }
    stream_withdraw(&rig.producer, FACT_USB_NAME, "old");
    stream_fact(&rig.producer, FACT_USB_NAME, "old", "back");
    stream_withdraw(&rig.producer, FACT_USB_NAME, "old");
    drain();
    assert_int_equal(rig.consumer.model.fact_count, 1);
    assert_true(model_fact_number(&rig.consumer.model, FACT_RUN_LABEL, NULL) == STORM);
}

static void the_sample_that_shows_a_fault_is_kept(void **state)
{
    (void)state;
    for (int i = 0; i < STORM; i++) {
        sample(50, true);
        say(EVENT_LINK_ERRORS, "0001:01:00.0", 1);
    }
    sample(85, true);
    say(EVENT_THROTTLE_BEGIN, "heat", 0);
    sample(60, false);
    sample(95, false);
    say(EVENT_CUTOFF, "heat", 0);
    sample(70, false);
    sample(40, false);
    drain();
    assert_true(first(EVENT_THROTTLE_BEGIN, "heat")->temp_c == 85);
    assert_true(first(EVENT_CUTOFF, "heat")->temp_c == 95);
    assert_true(model_number(&rig.consumer.model, ROLE_SOC_TEMP, NULL) == 40);
    assert_int_equal((int64_t)rig.samples + total(EVENT_GAP, false).value, STORM + 5);
}

static void nothing_merges_once_the_consumer_is_back(void **state)
{
    (void)state;
    fill();
    drain();
    rig.event_count = 0;
    say(EVENT_NOTICE, "", 0);
    say(EVENT_NOTICE, "", 0);
    drain();
    assert_int_equal(rig.event_count, 2);
    assert_int_equal(total(EVENT_NOTICE, false).count, 2);
}

#define storm_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        storm_test(every_kind_keeps_its_first_and_its_count),
        storm_test(a_disk_does_not_hide_behind_keyboards),
        storm_test(what_happened_under_load_is_counted_there),
        storm_test(loads_and_phase_end_as_they_stand),
        storm_test(facts_end_with_their_latest_values),
        storm_test(the_sample_that_shows_a_fault_is_kept),
        storm_test(nothing_merges_once_the_consumer_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
