/* Records through the encoder and back, from files that are cut and from pipes that pause. */
#include "unit.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/text.h"
#include "importers/reader.h"
#include "model/stream.h"
#include "recording/encoder.h"

enum { WATCHDOG_S = 120 };

/* The records that a sink was given, as a recording, apart from what the reader says of damage. */
struct transcript {
    struct encoder encoder;
    struct buffer text;
    int samples;
    bool damaged;
};

static void transcribe(void *context, const struct record *record)
{
    struct transcript *transcript = context;
    transcript->samples += record->type == RECORD_SAMPLE;
    if (record->type == RECORD_FACT && text_starts(record->fact.key, "file.") &&
        strstr(record->fact.key, "damaged"))
        transcript->damaged = true;
    else
        encoder_put(&transcript->encoder, record, &transcript->text);
}

static struct buffer record_a_run(int samples)
{
    struct transcript transcript = {0};
    struct stream stream;
    stream_init(&stream, (struct sink){transcribe, &transcript});
    stream_begin(&stream, (struct begin){1711763493000, -3600});
    stream_fact(&stream, FACT_RUN_LABEL, NULL, "\"lid\" \\ 30 °C");
    int temp = stream_series(&stream, ROLE_SOC_TEMP, NULL, "SoC");
    const value_t values[] = {-20500, VALUE_DENIED, VALUE_STALE, VALUE_ABSENT, VALUE_LIMIT, 0};
    for (int i = 0; i < samples; i++, stream.now_ms += 1000) {
        stream_set_value(&stream, temp, values[(size_t)i % COUNT_OF(values)]);
        if (i >= 3)
            stream_put(&stream, ROLE_USB_SPEED, "1-2", 1.5);
        stream_sample(&stream, i == 2);
    }
    stream_withdraw(&stream, FACT_RUN_LABEL, NULL);
    stream_event(&stream, EVENT_LOAD_START, "yes", 4, "yes x4 started");
    stream_event(&stream, EVENT_END, NULL, 0, "stopped");
    stream_free(&stream);
    return transcript.text;
}

static struct transcript read_bytes(const void *bytes, size_t length, size_t nuls)
{
    struct transcript transcript = {0};
    struct error error = {""};
    int fd = memfd_create("log", 0);
    assert_int_equal(pwrite(fd, bytes, length, 0), length);
    assert_int_equal(ftruncate(fd, (off_t)(length + nuls)), 0);
    struct reader *reader = reader_open_fd(fd, "log", NULL, (struct sink){transcribe, &transcript}, &error);
    while (reader_next(reader, &error) > 0)
        continue;
    reader_close(reader);
    assert_string_equal(error.text, "");
    return transcript;
}

static void a_run_comes_back_to_the_bit(void **state)
{
    (void)state;
    struct buffer run = record_a_run(20000); /* many times the reader's window */
    struct transcript again = read_bytes(run.data, run.length, 0);
    assert_true(text_is(again.text.data, run.data));
    assert_false(again.damaged);
    buffer_free(&run);
    buffer_free(&again.text);
}

static void a_cut_at_any_byte_keeps_every_whole_line(void **state)
{
    (void)state;
    struct buffer run = record_a_run(7);
    for (size_t length = 1; length <= run.length; length++) {
        /* A line that lacks only its line end is whole. */
        const char *end = memrchr(run.data, '\n', length + (length < run.length));
        size_t whole = end ? (size_t)(end - run.data) + 1 : 0;
        for (size_t nuls = 0; nuls <= 200000; nuls += 200000) {
            struct transcript cut = read_bytes(run.data, length, nuls);
            assert_int_equal(cut.damaged, nuls || whole < length);
            if (whole) {
                assert_int_equal(cut.text.length, whole);
                assert_memory_equal(cut.text.data, run.data, whole);
            }
            buffer_free(&cut.text);
        }
    }
    buffer_free(&run);
}

static void a_gzip_cut_at_any_byte_invents_nothing(void **state)
{
    (void)state;
    struct buffer run = record_a_run(40);
    unsigned char packed[4096];
    z_stream zip = {.next_in = (unsigned char *)run.data,
                    .avail_in = (unsigned)run.length,
                    .next_out = packed,
                    .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&zip, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&zip, Z_FINISH), Z_STREAM_END);
    int samples = 0;
    for (size_t length = zip.total_out / 2; length <= zip.total_out; length++) {
        struct transcript cut = read_bytes(packed, length, length % 2 * 100000);
        assert_true(text_starts(run.data, cut.text.data) && cut.samples >= samples);
        /* NULs complete a trailer that lacks only its own. */
        assert_true(length + 2 < zip.total_out ? cut.damaged : length < zip.total_out || !cut.damaged);
        samples = cut.samples;
        buffer_free(&cut.text);
    }
    assert_int_equal(samples, 40);
    deflateEnd(&zip);
    buffer_free(&run);
}

/* The pipe stays open, so a reader that wanted more would wait until the watchdog ends the test. */
static void follow(const char *start, const char *row)
{
    struct transcript transcript = {0};
    struct error error;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    struct reader *reader =
        reader_open_fd(ends[0], "pipe", NULL, (struct sink){transcribe, &transcript}, &error);
    assert_int_equal(write(ends[1], start, strlen(start)), strlen(start));
    for (int i = 1; i <= 3; i++) {
        assert_true(dprintf(ends[1], row, i) > 0);
        assert_int_equal(reader_next(reader, &error), 1);
        assert_int_equal(transcript.samples, i);
    }
    close(ends[1]);
    assert_int_equal(reader_next(reader, &error), 0);
    assert_false(transcript.damaged);
    reader_close(reader);
    buffer_free(&transcript.text);
}

static void a_pipe_is_not_waited_on_past_the_next_sample(void **state)
{
    (void)state;
    follow("{\"type\":\"soaktop-recording\",\"version\":1}\n", "[%d]\n");
    follow("time,temp\r\n", "%d,50.5\r\n");
    follow("", "10:00:0%d temp=50.5'C\n");
    follow("time,elapsed_s,soc.temp,loads,events\n", ",%d,50.5,,\n");
    follow("Time ARM Core Temp (Max)\n", "10:00:0%d 600Mhz 50.50C (50.50C)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_comes_back_to_the_bit),
        cmocka_unit_test(a_cut_at_any_byte_keeps_every_whole_line),
        cmocka_unit_test(a_gzip_cut_at_any_byte_invents_nothing),
        cmocka_unit_test(a_pipe_is_not_waited_on_past_the_next_sample),
    };
    alarm(WATCHDOG_S);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
