#include "unit.h"

#include "analysis/history.h"

static void add(struct history *history, int64_t t_ms, double temp_c)
{
    history_add(history, &(struct moment){t_ms, temp_c, NAN, NAN, NAN, NAN, NAN, NAN});
}

static struct bucket everything(const struct history *history)
{
    return history_range(history, INT64_MIN, INT64_MAX);
}

static void a_bucket_keeps_extremes_and_mean(void **state)
{
    (void)state;
    struct history *history = history_new(HISTORY_RECENT, 8, 1000);
    assert_true(history_first_ms(history) == TIME_UNKNOWN);
    assert_int_equal(everything(history).samples, 0);
    add(history, 1100, -20);
    add(history, 1500, NAN);
    add(history, 1900, 60);
    add(history, 4000, 50);

    struct bucket bucket = history_range(history, 1000, 1001);
    assert_int_equal(bucket.samples, 3);
    assert_near(bucket.tracks[TRACK_TEMP].min, -20, 0);
    assert_near(bucket.tracks[TRACK_TEMP].max, 60, 0);
    assert_near(bucket.tracks[TRACK_TEMP].mean, 20, 0);
    assert_true(isnan(bucket.tracks[TRACK_CLOCK].mean));
    assert_int_equal(history_range(history, 1001, 4000).samples, 0);
    assert_near(everything(history).tracks[TRACK_TEMP].mean, 30, 1e-5);
    assert_int_equal(history_first_ms(history), 1100);
    history_free(history);
}

static void a_recent_history_forgets(void **state)
{
    (void)state;
    struct history *history = history_new(HISTORY_RECENT, 10, 1000);
    for (int second = 0; second < 25; second++)
        add(history, second * 1000, second);
    assert_int_equal(history_first_ms(history), 15000);
    assert_int_equal(everything(history).samples, 10);
    assert_near(history_range(history, 17000, 18000).tracks[TRACK_TEMP].mean, 17, 0);

    add(history, MAX_TIME_MS, 1);
    assert_int_equal(everything(history).samples, 1);
    assert_int_equal(history_first_ms(history), MAX_TIME_MS);
    history_free(history);
}

static void a_whole_history_loses_no_sample_spike_or_mark(void **state)
{
    (void)state;
    struct history *history = history_new(HISTORY_WHOLE, 7, 1000);
    for (int second = -33; second < 100000; second++) {
        struct moment moment = {second * 1000LL, second == 5 ? 90 : 50.1, NAN, NAN, NAN, NAN, NAN, NAN};
        moment.brief[CAUSE_UNDERVOLTAGE] = second == 70000;
        history_add(history, &moment);
    }
    assert_int_equal(everything(history).samples, 100033);
    assert_int_equal(history_width_ms(history), 32768000);
    assert_near(history_range(history, 0, 1).tracks[TRACK_TEMP].max, 90, 0);
    assert_near(history_range(history, 1, INT64_MAX).tracks[TRACK_TEMP].mean, 50.1, 1e-4);
    assert_int_equal(history_range(history, 65536000, 65536001).marks, MARK_UNDERVOLTAGE);
    assert_int_equal(history_range(history, INT64_MIN, 65536000).marks, 0);

    add(history, MAX_TIME_MS, 1);
    assert_int_equal(everything(history).samples, 100034);
    assert_int_equal(history_first_ms(history), -33000);
    history_clear(history);
    assert_int_equal(history_width_ms(history), 1000);
    assert_int_equal(everything(history).samples, 0);
    history_free(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bucket_keeps_extremes_and_mean),
        cmocka_unit_test(a_recent_history_forgets),
        cmocka_unit_test(a_whole_history_loses_no_sample_spike_or_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
